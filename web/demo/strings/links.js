/**
 * What may be wrong with a link.
 * @type {Record<string, [string, string]>}
 */
export default {
  'bad.encoded': ['The link was percent-encoded twice.', '链接被百分号编码了两次。'],
  'bad.link': ['Part of the link could not be used.', '链接中有一部分无法使用。'],
  'bad.cut': [
    'The link is cut off, so its last settings are missing.',
    '链接不完整，末尾的设置已丢失。',
  ],
  'bad.version': [
    'The link has version "{0}", and was read as version 1.',
    '链接的版本是“{0}”，已按版本 1 读取。',
  ],
};
