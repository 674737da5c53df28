/** @type {Record<string, [string, string]>} */
export default {
  title: ['Sandbox', '沙盒'],
  description: [
    'A drawing board on which whatever is drawn comes alive: jellies, ropes, walls and balls. They fall and push each other about, and can be pinned, tied and cut.',
    '一块画板，画什么，什么就动起来：果冻、绳子、墙和球。它们会落下、互相挤压，还可以钉住、系上、切开。',
  ],
  'ui.keys': [
    'Arrows move, Enter presses or lifts, N goes to the next thing, and 1 to 9 choose a tool.',
    '方向键移动，回车键落笔或抬笔，N 键跳到下一个物体，1 到 9 选工具。',
  ],

  'sandbox.drawHere': ['Draw here', '在这里画'],
  'sandbox.tapHere': ['Tap to draw', '点一下开始画'],

  'sandbox.tool': ['Tool', '工具'],
  'sandbox.drag': ['Drag', '拖动'],
  'sandbox.drag.hint': [
    'Throw things about, or pick a tool and draw your own.',
    '抓起来扔，或者选个工具，自己画一个。',
  ],
  'sandbox.jelly': ['Jelly', '果冻'],
  'sandbox.jelly.hint': ['Draw any shape, and it turns to jelly.', '随手画个形状，它就变成果冻。'],
  'sandbox.rope': ['Rope', '绳子'],
  'sandbox.rope.hint': [
    'Draw a rope. End it on a jelly to hang the jelly up.',
    '画一根绳子。画到果冻身上，就把它吊起来了。',
  ],
  'sandbox.wall': ['Wall', '墙'],
  'sandbox.wall.hint': ['Draw a ramp, a shelf or a bowl.', '画一道斜坡、一层架子，或者一只碗。'],
  'sandbox.ball': ['Ball', '球'],
  'sandbox.ball.hint': [
    'Tap for a ball, or pull for a bigger one.',
    '点一下放个球，往外拉就更大。',
  ],
  'sandbox.pin': ['Pin', '钉住'],
  'sandbox.pin.hint': [
    'Tap a thing to pin it, or a pin to pull it out.',
    '点一下物体就钉住，点一下钉子就拔掉。',
  ],
  'sandbox.tie': ['Tie', '系住'],
  'sandbox.tie.hint': ['Pull a string from one thing to another.', '从一个物体拉根线到另一个。'],
  'sandbox.cut': ['Cut', '切开'],
  'sandbox.cut.hint': ['Swipe through a rope, or a jelly.', '朝绳子或果冻划一刀。'],
  'sandbox.erase': ['Erase', '擦除'],
  'sandbox.erase.hint': ['Tap a thing, or rub it out.', '不要的东西，点一下或者抹掉。'],
  'sandbox.undo': ['Undo', '撤销'],
  'sandbox.redo': ['Redo', '重做'],
  'sandbox.clear': ['Clear', '清空'],

  'sandbox.material': ['Material', '材质'],
  'sandbox.soft': ['Soft', '软弹'],
  'sandbox.firm': ['Firm', '结实'],
  'sandbox.gooey': ['Gooey', '黏稠'],

  'sandbox.worlds': ['Start from…', '换个场景…'],
  'sandbox.swing': ['Swinging star', '荡秋千的星星'],
  'sandbox.bridge': ['Rope bridge', '绳桥'],
  'sandbox.wrecking': ['Wrecking ball', '铁球撞塔'],
  'sandbox.pegs': ['Pegs', '钉板'],
  'sandbox.trampoline': ['Trampoline', '蹦床'],
  'sandbox.home': ['This page’s drawing', '本页原来的画'],
  'sandbox.shelf': ['Yours. Only a link or a file lasts', '你的画（长久保存请用链接或文件）'],
  'sandbox.yours': ['Yours {0}: {1} ({2})', '你的画 {0}：{1}（{2}）'],
  'sandbox.and': [', ', '、'],
  'sandbox.jelly.one': ['1 jelly', '1 块果冻'],
  'sandbox.jelly.many': ['{0} jellies', '{0} 块果冻'],
  'sandbox.rope.one': ['1 rope', '1 根绳子'],
  'sandbox.rope.many': ['{0} ropes', '{0} 根绳子'],
  'sandbox.wall.one': ['1 wall', '1 堵墙'],
  'sandbox.wall.many': ['{0} walls', '{0} 堵墙'],
  'sandbox.ball.one': ['1 ball', '1 个球'],
  'sandbox.ball.many': ['{0} balls', '{0} 个球'],

  'sandbox.save': ['Save drawing', '保存这幅画'],
  'sandbox.open': ['Open drawing', '打开一幅画'],
  'sandbox.delete': ['Delete drawing', '删除这幅画'],
  'sandbox.export': ['Export world', '导出世界'],

  'sandbox.shelved': ['Your own drawing is kept.', '你自己的画还留着。'],
  'sandbox.back': ['Back to it', '回到我的画'],
  'sandbox.noRoom': ['There is no room there.', '那里放不下。'],
  'sandbox.nothingToTie': [
    'Begin or end the string on a jelly, a rope or a ball.',
    '线的一头要落在果冻、绳子或球上。',
  ],
  'sandbox.full': ['The board is full. Erase something first.', '画板满了，先擦掉一些吧。'],
  'sandbox.blocked': [
    'This browser will not keep your drawing. To keep it, copy a link or save a file.',
    '浏览器无法保存你的画。想留着它，请复制链接或存成文件。',
  ],
  'sandbox.unshelved': [
    'This browser will not keep your own drawing. To keep it, go back and copy a link or save a file.',
    '浏览器无法保存你自己的画。想留着它，请先回去复制链接或存成文件。',
  ],
  'sandbox.lasting': [
    'This browser may clear your drawings, in Safari after a week away. Only a link or a file lasts.',
    '浏览器可能会清掉你的画，Safari 一周不来就会清。只有链接或文件能长久保存。',
  ],
  'sandbox.deleted': ['The drawing is deleted.', '这幅画已删除。'],
  'sandbox.unreadable': ['The file could not be read. {0}', '无法读取这个文件。{0}'],

  'drawing.foreign': ['That is not a drawing.', '这不是一幅画。'],
  'drawing.newer': [
    'The drawing has version {0}, and needs a newer Jiggle.',
    '这幅画的版本是 {0}，需要更新的 Jiggle 才能打开。',
  ],
  'drawing.cut': ['The drawing is cut short, so it was not opened.', '这幅画不完整，没有打开。'],
  'drawing.damaged': ['The drawing is damaged, so it was not opened.', '这幅画已损坏，没有打开。'],
  'drawing.long': [
    'The drawing is longer than the limit of {0} characters.',
    '这幅画超过了 {0} 个字符的上限。',
  ],
  'drawing.large': [
    'The drawing unpacks to more than the limit of {0} bytes.',
    '这幅画解压后超过了 {0} 字节的上限。',
  ],
  'drawing.crowded': [
    'The drawing passes a limit: {0} things, or their points, pins or ties.',
    '这幅画超出了上限：物体最多 {0} 个，点、钉子和线也各有限额。',
  ],
  'drawing.several': [
    'The file holds {0} drawings. Put each in a file of its own.',
    '这个文件里有 {0} 幅画，请每幅单独存一个文件。',
  ],
  'drawing.impossible': ['That cannot be built: {0}', '无法生成：{0}'],
};
