/**
 * The element's own words. The dot in each key keeps it apart from a scene's.
 * @type {Record<string, [string, string]>}
 */
export default {
  'ui.play': ['Play', '播放'],
  'ui.pause': ['Pause', '暂停'],
  'ui.step': ['Single step', '单步'],
  'ui.reset': ['Reset', '重置'],
  'ui.slow': ['Slow motion', '慢动作'],
  'ui.rewind': ['Rewind', '回放'],
  'ui.ago': ['{0:1} s ago', '{0:1} 秒前'],
  'ui.forgotten': [
    'This world is so large that only {0:1} s of its past can be kept.',
    '这个世界太大，只存得下最近 {0:1} 秒。',
  ],
  'ui.more': ['More settings', '更多设置'],
  'ui.defaults': ['Restore settings', '恢复设置'],
  'ui.link': ['Copy link', '复制链接'],
  'ui.embed': ['Copy embed code', '复制嵌入代码'],
  'ui.picture': ['Save picture', '保存图片'],
  'ui.keys': [
    'The arrow keys drag, Enter picks up or lets go, and N chooses the next thing.',
    '回车键抓起或放开，方向键拖动，N 键选择下一个。',
  ],
  'ui.stopped': ['Blew up', '已发散'],
  'ui.slowed': [
    'Running at {0:0}% speed: this is more than the device can keep up with.',
    '设备跟不上，正以 {0:0}% 的速度运行。',
  ],
  'ui.time': ['Time per step', '每步耗时'],
  'ui.comma': [', ', '、'],
  'ui.plot': ['{0}: a plot of {1} against {2}.', '{0}：{1}随{2}变化的图。'],
  'bad.choice': ['{0}="{1}" is not allowed: use one of {2}.', '{0}="{1}" 无效：请使用 {2} 之一。'],
  'bad.comma': [
    '{0}="{1}" is not allowed: use a number from {2} to {3}, without commas.',
    '{0}="{1}" 无效：请使用 {2} 到 {3} 之间的数，不要加逗号。',
  ],
  'bad.number': [
    '{0}="{1}" is not allowed: use a number from {2} to {3}.',
    '{0}="{1}" 无效：请使用 {2} 到 {3} 之间的数。',
  ],
  'bad.whole': [
    '{0}="{1}" is not allowed: use a whole number from {2} to {3}.',
    '{0}="{1}" 无效：请使用 {2} 到 {3} 之间的整数。',
  ],
  'bad.name': [
    '"{0}" is not a setting of this scene, which has: {1}.',
    '此场景没有“{0}”这项设置，可用的有：{1}。',
  ],
  'bad.run': ['This figure cannot run. {0}', '此图无法运行。{0}'],
  'bad.chunk': ['This part could not be loaded. {0}', '这一部分未能加载。{0}'],
  'bad.again': [
    'If trying again does not help, the site may have been updated: reload the page.',
    '若重试无效，可能是网站已更新，请刷新页面。',
  ],
  'bad.slow': ['Still waiting for {0}', '仍在等待 {0}'],
  'ui.retry': ['Retry', '重试'],
  'ui.retrying': ['Trying again…', '正在重试…'],
  'bad.old': [
    'This browser is too old: it needs Safari 16, Chrome 105, Firefox 110 or later.',
    '浏览器版本过旧，需要 Safari 16、Chrome 105、Firefox 110 或更新的版本。',
  ],
  'bad.twice': ['"{0}" is given more than once.', '“{0}”出现了不止一次。'],
};
