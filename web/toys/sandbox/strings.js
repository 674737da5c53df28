/** @type {Record<string, [string, string]>} */
export default {
  title: ['Sandbox', '沙盒'],
  description: [
    'A drawing board on which whatever is drawn comes alive: jellies, stones, ropes, walls and balls. They fall and push each other about, and can be pinned, tied, hinged, driven by motors and cut.',
    '一块画板，画什么，什么就动起来：果冻、石头、绳子、墙和球。它们会落下、互相挤压，还可以钉住、系上、装上转轴和马达，或者切开。',
  ],
  'ui.keys': [
    'Arrows move, Enter presses or lifts, N goes to the next thing, and 1 to 9, H and M choose a tool.',
    '方向键移动，回车键落笔或抬笔，N 键跳到下一个物体，1 到 9、H 和 M 选工具。',
  ],

  'sandbox.drawHere': ['Draw here', '在这里画'],
  'sandbox.tapHere': ['Tap to draw', '点一下开始画'],

  'sandbox.tool': ['Tool', '工具'],
  'sandbox.drag': ['Drag', '拖动'],
  'sandbox.drag.hint': [
    'Throw things about, or pick a tool and draw your own.',
    '抓起来扔，或者选个工具，自己画一个。',
  ],
  'sandbox.draw': ['Draw', '画笔'],
  'sandbox.jelly.hint': ['Draw any shape, and it turns to jelly.', '随手画个形状，它就变成果冻。'],
  'sandbox.stone.hint': [
    'Draw any shape, and it turns to stone. A circle drawn on it is a wheel.',
    '随手画个形状，它就变成石头。在上面画个圆，就是轮子。',
  ],
  'sandbox.crowded.hint': [
    'Draw any shape, and it turns to stone. For a car, Clear makes room.',
    '随手画个形状，它就变成石头。想画辆车，可以先“清空”。',
  ],
  'sandbox.waiting.hint': [
    'It waits a moment for more parts. A circle drawn on it is a wheel.',
    '它会等你一会儿。接着在上面画个圆，就是轮子。',
  ],
  'sandbox.wheel.hint': [
    'That wheel has an axle. Draw another, for a car.',
    '轮子装好了。再画一个，就是一辆车。',
  ],
  'sandbox.wheels.hint': [
    'To make it go, pick Motor and tap it.',
    '选“马达”，再点一下车，它就开动了。',
  ],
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
  'sandbox.hinge': ['Hinge', '转轴'],
  'sandbox.hinge.hint': [
    'Tap where two things meet to hinge them, or one thing to hinge it to the board.',
    '点两个物体相接的地方，把它们连起来；只点一个，就装在画板上。',
  ],
  'sandbox.motor': ['Motor', '马达'],
  'sandbox.motor.hint': [
    'Tap a car, a wheel or a hinge to drive it.',
    '点一下车、轮子或转轴，它就转起来。',
  ],
  'sandbox.running.hint': [
    'Tap to start or stop. Swipe a car or a wheel left or right to send it that way.',
    '点一下，开动或停下。按住车或轮子左右一划，就换方向。',
  ],
  'sandbox.cut': ['Cut', '切开'],
  'sandbox.cut.hint': ['Swipe through a rope, a jelly or a stone.', '朝绳子、果冻或石头划一刀。'],
  'sandbox.erase': ['Erase', '擦除'],
  'sandbox.erase.hint': [
    'Tap a thing or a hinge, or rub it out.',
    '不要的东西或转轴，点一下或者抹掉。',
  ],
  'sandbox.undo': ['Undo', '撤销'],
  'sandbox.redo': ['Redo', '重做'],
  'sandbox.clear': ['Clear', '清空'],

  'sandbox.material': ['Material', '材质'],
  'sandbox.soft': ['Soft', '软弹'],
  'sandbox.firm': ['Firm', '结实'],
  'sandbox.gooey': ['Gooey', '黏稠'],
  'sandbox.stone': ['Stone', '石头'],

  'sandbox.worlds': ['Worlds', '场景'],
  'sandbox.start': ['Start from…', '换个场景…'],
  'sandbox.swing': ['Swinging star', '荡秋千的星星'],
  'sandbox.bridge': ['Rope bridge', '绳桥'],
  'sandbox.wrecking': ['Wrecking ball', '铁球撞塔'],
  'sandbox.pegs': ['Pegs', '钉板'],
  'sandbox.trampoline': ['Trampoline', '蹦床'],
  'sandbox.car': ['Car and windmill', '小车和风车'],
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
  'sandbox.stone.one': ['1 stone', '1 块石头'],
  'sandbox.stone.many': ['{0} stones', '{0} 块石头'],

  'sandbox.enter': ['Full screen', '全屏'],
  'sandbox.leave': ['Leave full screen', '退出全屏'],
  'sandbox.save': ['Save drawing', '保存这幅画'],
  'sandbox.open': ['Open drawing', '打开一幅画'],
  'sandbox.delete': ['Delete drawing', '删除这幅画'],
  'sandbox.export': ['Export world', '导出世界'],

  'sandbox.shelved': ['Your own drawing is kept.', '你自己的画还留着。'],
  'sandbox.back': ['Back to it', '回到我的画'],
  'sandbox.noRoom': ['There is no room there.', '那里放不下。'],
  'sandbox.nothingToTie': [
    'Begin or end the string on a jelly, a stone, a rope or a ball.',
    '线的一头要落在果冻、石头、绳子或球上。',
  ],
  'sandbox.nothingToHinge': ['Tap a stone or a jelly.', '请点在石头或果冻上。'],
  'sandbox.nothingToDrive': [
    'Tap a car, a wheel or a hinge. To make one, draw with Stone.',
    '请点在车、轮子或转轴上。还没有的话，先用“石头”画一个。',
  ],
  'sandbox.hinged': [
    'It has a hinge already. Motor drives it, and Erase takes it out.',
    '这里已经有转轴了。“马达”让它转，“擦除”把它拆掉。',
  ],
  'sandbox.grounded': ['It is hinged to the board.', '已经装在画板上了。'],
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
    'The drawing passes a limit: {0} things, or their points, pins, ties or hinges.',
    '这幅画超出了上限：物体最多 {0} 个，点、钉子、线和转轴也各有限额。',
  ],
  'drawing.several': [
    'The file holds {0} drawings. Put each in a file of its own.',
    '这个文件里有 {0} 幅画，请每幅单独存一个文件。',
  ],
  'drawing.impossible': ['That cannot be built: {0}', '无法生成：{0}'],
};
