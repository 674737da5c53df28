/** @type {Record<string, [string, string]>} */
export default {
  'ui.linkText': ['Link', '链接'],
  'ui.embedText': ['Embed code', '嵌入代码'],
  'ui.copied': ['Copied.', '已复制。'],
  'ui.copy': ['Copy the text above.', '请复制上面的文本。'],
  'ui.changed': ['The settings have changed. Copy it again.', '设置已改变，请重新复制。'],
  'ui.hosting': [
    'It loads from this site, which must allow that with a CORS header. To host a copy instead, put the whole lib/ folder (dist/lib in the package) on your own site and change src to match.',
    '这段代码从本站加载文件，需要本站发送 CORS 响应头。若想自行托管，请把整个 lib/ 文件夹（包内的 dist/lib）放到你的网站上，并相应修改 src。',
  ],
  'ui.ownScript': [
    'This figure also needs the script that calls defineScene("{0}").',
    '此图还需要调用 defineScene("{0}") 的那段脚本。',
  ],
  'ui.close': ['Close', '关闭'],
};
