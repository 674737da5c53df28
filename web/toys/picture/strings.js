/** @type {Record<string, [string, string]>} */
export default {
  title: ['A picture made of jelly', '果冻做的图片'],
  description: [
    'A picture that has turned to jelly. It wobbles when it lands, and can be thrown and cut.',
    '一张图片变成了果冻。它落到地上会抖个不停，可以抓起来扔，也可以切成几块。',
  ],
  hint: [
    'Throw it about, or drop or paste a picture of your own.',
    '扔着玩，或者拖入、粘贴你自己的图片。',
  ],
  'picture.cut.hint': ['Swipe through it, and it comes apart.', '划一刀，它就分开了。'],
  'picture.cut.keys': [
    'The arrow keys move the knife. Enter begins a cut, and Enter again ends it.',
    '方向键移动刀，回车键下刀，再按一次收刀。',
  ],
  'picture.throw': ['Throw', '扔'],
  'picture.cut': ['Cut', '切'],
  'picture.choose': ['Choose a picture', '选一张图片'],
  'picture.drop': ['Drop it here. It stays on your device.', '放在这里。图片不会离开你的设备。'],
  'picture.reading': ['Making jelly…', '正在做果冻……'],
  'picture.none': [
    'That holds no picture. Copy the picture itself, or save it and choose its file.',
    '这里面没有图片。请复制图片本身，或先保存再选择文件。',
  ],
  'picture.several': ['One at a time: this is “{0}”.', '一次只能一张：这是“{0}”。'],
  'picture.private': [
    'Your own picture is not included: it stays on this device.',
    '其中不含你自己的图片：它只留在这台设备上。',
  ],
};
