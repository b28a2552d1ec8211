### 简体中文消息。名称和参数必须与英文一致，由测试检查。

## 通用

language-name = 简体中文
two-sentences = { $first }{ $second }
cause-and-advice = { $cause }。{ $advice }
at-line = 第 { $line } 行：{ $problem }
range = { $least } 到 { $most }
none = 无

## 游戏及其选项

game-tiles = 打豆豆
game-sudoku = 数独
game-gomoku = 五子棋
game-tictactoe = 井字棋
choice-entry = 填数方式
choice-entry-auto = 自动判断
choice-entry-keys = 先点格子，再按键盘
choice-entry-cell-first = 先点格子，再点数字
choice-entry-digit-first = 先点数字，再点格子
choice-ambiguous = 有多个解时
choice-ambiguous-refuse = 不填写
choice-ambiguous-play = 任选一个解
choice-selection = 选中的格子
choice-selection-check = 必须看得见
choice-selection-trust = 不必看得见
choice-hints = 提示范围
choice-hints-one = 一格
choice-hints-all = 全部格子
choice-side = 执子
choice-side-auto = 轮到的一方
choice-side-x = X 或黑棋
choice-side-o = O 或白棋
choice-begins = 先手
choice-begins-me = 我方
choice-begins-opponent = 对手
choice-rule = 获胜条件
choice-rule-five-or-more = 五子及以上
choice-rule-exactly-five = 恰好五子
choice-rule-caro = 五子，两端被堵不算
choice-threads = 思考所用核心数
choice-threads-all = 全部
unknown-choice = { $game }没有选项“{ $key }”
unknown-value = “{ $key }”只能是 { $values }

## 计划、进度与结果

plan-full-clear = 用 { $count } 次点击清空棋盘。
plan-best-effort = 没有找到全部消除的方法。最佳方案点击 { $count } 次，剩下 { $left } 个方块。
plan-forced = 这一步别无选择。
plan-searched = 深度 { $depth }。{ $outlook }
outlook-wins = { $moves } 步内获胜。
outlook-loses = 对手可在 { $moves } 步内获胜。
outlook-open = 局面评分 { $score }。
tiles-left = 剩余 { $count } 个方块
cells-left = 剩余 { $count } 格
moves-made = 已走 { $count } 步
outcome-cleared = 已消除全部 { $score } 个方块。
outcome-no-moves = 已消除 { $score } 个方块，其余 { $left } 个无法消除。
outcome-solved = 已解完。
outcome-won = 赢了。
outcome-lost = 输了。
outcome-drawn = 和棋。
outcome-unconfirmed = 没有看到最后一步，请查看游戏。预计结果：{ $outcome }
effort = 点击 { $count } 次，用时 { $seconds } 秒。

## 运行过程

thinking = 思考中…
playing = 正在操作。
opponents-turn = 等待对手落子，你可以使用鼠标。
board-lost = 棋盘被遮挡或已改变，正在等待…
paused = 已暂停。
blocked-waiting = 正在等待：{ $obstacle }。游戏回到最前面且空闲后会继续。
blocked-stopped = 已停止：{ $obstacle }。请点一下游戏后重新开始。
obstacle-window = 点击会落到另一个窗口上，它可能是透明的
obstacle-grab = 菜单、启动器或锁屏占用了键盘或鼠标
obstacle-elsewhere = 你正在使用另一个窗口
obstacle-typing = 你正在打字
obstacle-no-focus = 游戏无法获得键盘焦点
stepped = 已走一步。在走下一步之前，你可以使用鼠标。
stepped-terminal = 已走一步。按回车或快捷键走下一步，按 Ctrl-C 停止。
hint-click = 请点击从上数第 { $row } 行第 { $column } 列。
hint-enter = 请在第 { $row } 行第 { $column } 列填入 { $digit }。
hint-cell = 第 { $row } 行第 { $column } 列
hint-flag = 请标记{ $cell }。
hint-pair = 请把{ $first }和{ $second }配成一对。
hint-drag = 请从{ $first }拖到{ $second }。
hint-slide =
    { $direction ->
        [up] 请向上滑动。
        [left] 请向左滑动。
        [down] 请向下滑动。
       *[right] 请向右滑动。
    }
hint-several = 请填写标出的 { $count } 个格子。
stopped = 已停止。
stopped-by-esc = 已按 Esc 停止。
stopped-by-mouse = 鼠标被移动，已停止。
board-gone = 棋盘已消失、一直被遮挡或已换成另一局，已停止。如果这一局还没结束，请露出棋盘后重新开始。
board-restless = 棋盘一直在变化，已停止。请等它稳定后重新开始。
key-held = 已停止：Shift、Ctrl、Alt 或鼠标按键一直处于按下状态，这会改变点击的效果。请放开后重新开始。
no-effect = 点击没有效果，已停止。游戏可能已结束、已暂停，或者只是一张图片。{ $advice }
no-answer = 已停止：游戏没有响应最后一步。它可能卡住了，之后仍会收到这一步，所以没有重复点击。等游戏恢复响应后请重新开始。
key-went-astray = 已停止：有一个数字没有填进棋盘，可能被游戏窗口里的聊天框等收到了。请检查，点一下棋盘后重新开始。
which-board = 屏幕上有 { $count } 个棋盘。请用 --board 加编号选择其中一个。
unconvincing-board = 这个棋盘可能只是一个表格，或属于别的游戏。如果它确实是所列的游戏，请指定游戏名或加上 --board 1。
covered-rival = 屏幕上还有一个棋盘，但被部分遮挡。请把它露出来，或加上 --board 1 使用列出的棋盘。
board-listed = { $number }：{ $game }，{ $size }，位于 x { $x }，y { $y }

## 无法识别或无法进行的棋盘

no-board = 没有找到棋盘。请让整个游戏显示在屏幕上并开始一局，或手动选取棋盘。
board-covered = 这个棋盘还不能玩：有 { $count } 个格子显示着别的内容，例如标题、对话框或悬停标记。请开始游戏并露出棋盘。
too-many-colours = 这个棋盘不能玩：它有 { $found } 种颜色，而上限是 { $most } 种。请确认游戏显示在屏幕上。
colours-unclear = 无法可靠地区分棋盘上的颜色。请放大画面，或打开游戏的形状标记。
board-too-small = 这个棋盘不能玩：只有 { $size } 格，像是玩法示意图。请让游戏本身显示在屏幕上。
uneven-sides = 这个棋盘不能玩：一方有 { $one } 枚棋子，另一方有 { $other } 枚。请把鼠标移出棋盘，或新开一局。
edges-in-doubt = 无法确定棋盘的边界。请让它完整显示，或手动选取。
other-size = 棋盘是 { $found }，而方案要求 { $wanted }。请修改方案，或改选“自动”。
cells-doubtful = 这些格子（行,列）无法确定：{ $cells }。请在预览中更正，或放大画面。
cells-left-out = 其余格子已填好。以下格子被挡住或看不清，请自行核对（行,列=数字）：{ $entries }。
move-hidden = 下一步应下在 { $cells }（行,列），但那里被挡住了。请露出棋盘后重新开始。
cells-conflict = 这些格子（行,列）互相冲突：{ $cells }。请在游戏中擦除填错的数字，或在预览中更正认错的格子。
no-solution = 这道题无解。请在游戏中擦除你填的数字，或在预览中更正认错的格子。
several-solutions = 所有格子都已看清，这道题本身有多个解，而游戏可能只认它自己的那个。如要任选一个解填入，请按“仍然继续”，或加上 --set ambiguous=play。
no-way-to-enter = 没有找到填入数字的方法。请让游戏的数字键盘显示出来，或手动选取它。
picker-stuck = 棋盘上弹出了数字键盘，点击旁边也无法关闭。请先关闭它，再重新开始。
notes-mode = 游戏处于笔记模式。请关闭笔记后重新开始。
keypad-in-doubt = 游戏不接受键盘输入，而棋盘旁的数字可能是链接。如果它们确实是数字键盘，请按“仍然继续”或加上 --set entry=cell-first。
selection-unseen = 点击后看不到任何选中效果，这可能只是一张图片。如果它确实是游戏，漏掉一次点击就可能把数字填错格子；愿意承担这个风险的话，请按“仍然继续”或加上 --set selection=trust。
washed-out = 棋盘的画面过亮，浅色方块很可能没有显示出来。HDR 会造成这种情况：请关闭 HDR（Windows 上按 Win+Alt+B）后重新开始。
already-over = 这一局已经结束。请新开一局后再开始。
cells-unexplained = 这些格子（行,列）发生了无法解释的变化：{ $cells }。请检查游戏后重新开始。
not-repeated = 已停止：上一步没有显示出来，而重复这一步可能造成损失。请检查游戏，然后重新开始。
went-wrong = 游戏没有按预期接受 { $cell }（行,列）处的操作。请检查该格后重新开始。
lands-elsewhere = 游戏总把点击算到别的格子：上一次本想点 { $meant }（行,列），却落在了 { $landed }。请把游戏缩放恢复为 100% 并刷新，然后重新开始。
aim-adjusted = 本想点 { $meant }（行,列），却落在了 { $landed }，已调整点击位置。

## 文本形式的棋盘

text-cells-tiles = 字母表示颜色，用“.”表示空格
text-cells-sudoku = 数字 1 到 9，用“.”或 0 表示空格
text-cells-inarow = 字母 x 和 o，用“.”表示空位
text-empty-row = 第一行是空的。请用{ $allowed }
text-not-a-cell = { $symbol } 不是有效的格子。请用{ $allowed }
text-ragged = 棋盘第 { $row } 行有 { $length } 格，而第一行有 { $first } 格。请让各行等长，并在棋盘之间留一个空行
text-too-many-rows = 棋盘最多有 { $most } 行。请在棋盘之间留一个空行
text-too-large = 棋盘是 { $size }，而上限是 { $most } x { $most }。请提供较小的棋盘
text-not-sudoku = 这个棋盘是 { $size }。请提供 9 行、每行 9 格，或把 81 格写在一行
text-sudoku-row = 这一行有 { $length } 格。请提供 9 行、每行 9 格，或把 81 格写在一行
text-not-square = 棋盘是 { $size }。请让行数与列数相同
text-other-size = 棋盘是 { $size }。这个游戏的行数和列数应为 { $sizes }
text-uneven = 有 { $x } 个 x 和 { $o } 个 o。两者最多只能相差一个
text-won = 对局已结束：{ $side } 获胜
text-drawn = 对局已结束：和棋
text-several-solutions = 这道题有多个解，可能缺少数字。请核对题目，或加上 --set ambiguous=play 以任选一个解。
text-no-solution = 这道题无解。请核对其中的数字。
text-conflict = 这道题无解：这些格子（行,列）互相冲突：{ $cells }。请核对其中的数字。

## 桌面

no-window = 无法打开窗口（{ $cause }）。请在桌面环境中运行 Gridling，或查看 --help。
no-display = 没有找到显示器（{ $cause }）。请在桌面环境中运行 Gridling。
display-lost = 与桌面的连接已断开：会话或 X 服务器已结束。请在桌面环境中重新运行 Gridling。
capture-failed = 无法截取屏幕（{ $cause }）。请解锁屏幕，并在系统询问时允许截屏。
input-failed = 无法使用鼠标或键盘（{ $cause }）。{ $advice }
no-capture-permission = Gridling 没有查看屏幕的权限。请在“系统设置 > 隐私与安全性 > 屏幕录制”中允许，然后重新打开。
wayland-lacks = Gridling 无法在这个 Wayland 桌面上操作：{ $lack }。请改用 X11（Xorg）会话登录。
wayland-no-stop-key = 它不提供全局按键和鼠标位置，点击开始后将无法停止
wayland-no-capture = 无法截屏，截屏需要 Xwayland、D-Bus 会话和截屏权限
wayland-screenshots = Gridling 无法在这个 Wayland 桌面上持续观察游戏：每看一次都是一次截屏，会让屏幕闪烁并经过一个文件。请登录 X11 (Xorg) 会话，或使用“打开截图”。
wayland-monitors = 只有使用单个未旋转的显示器时才能定位鼠标
x11-few-colours = 颜色深度低于 24 位
x11-no-xinput = { $cause }；X 服务器需要支持 XInput 2
pointer-astray = 鼠标没有到达指定位置，已停止。操作期间请不要碰鼠标。{ $advice }
off-screen = 棋盘有一部分在屏幕之外。请让它完整显示。
clicks-fail-windows = 如果游戏以管理员身份运行，请也以管理员身份运行 Gridling。
clicks-fail-mac = 请在“系统设置 > 隐私与安全性 > 辅助功能”中允许 Gridling。
clicks-fail-x11 = 鼠标可能被其他程序占用，请关闭打开的菜单或对话框。
clicks-fail-wayland = 合成器可能不支持虚拟鼠标，请改用 X11 会话。
clicks-fail-android = 小米等手机还需要打开“USB 调试（安全设置）”。
hotkey-taken = 快捷键 { $key } 不可用，可能已被其他程序占用。请在设置文件的 hotkey 中换一个。

## 手机

adb-missing = 没有找到 adb。请安装 Android 平台工具（Debian 或 Ubuntu 上是 adb 软件包），或在设置文件的 adb 中填写它的路径。
adb-cannot-run = 无法运行 { $program }（{ $cause }）。请检查设置文件中的 adb，或重新安装 Android 平台工具。
adb-no-phone = 没有找到手机。请插上手机并打开 USB 调试，或连接模拟器的地址。
adb-not-listed = 没有序列号为 { $serial } 的手机。请用 gridling devices 查看已连接的手机。
adb-several = 连接了多部手机：{ $serials }。请用 --device adb:序列号 选择一部。
adb-unauthorised = 手机 { $serial } 尚未授权这台电脑。请解锁手机并允许 USB 调试。
adb-offline = 手机 { $serial } 处于离线状态。请重新插拔或重启模拟器，并等它启动完毕。
adb-no-permission = 当前用户无权使用手机 { $serial }。请为它添加 udev 规则或加入 plugdev 组，然后重新插拔。
adb-unplugged = 手机 { $serial } 已拔出或断开连接。请连接后重新开始。
adb-black-screen = 手机屏幕是黑的。请唤醒并解锁；如果应用禁止截屏，则无法操作。
adb-tap-refused = 手机拒绝了点击（{ $cause }）。{ clicks-fail-android }
adb-no-picture = 手机没有传回画面（{ $cause }）。请解锁后重试。
adb-stray-bytes = 收到的 { $bytes } 字节不是图片
adb-cannot-connect = 无法连接（{ $cause }）。请检查地址（例如 127.0.0.1:5555），并确认对方已打开调试。
adb-no-address = { $address } 不是有效的地址
adb-timed-out = adb 在 { $seconds } 秒内没有响应。请重新插拔手机，或运行 adb kill-server。
adb-failed = adb 出错（{ $cause }）。请运行 adb kill-server 后重试。
adb-shell-closed = 手机的 shell 已关闭

## 操作记录

record-name-empty = 请指定一个可写入的新文件夹或空文件夹。
record-not-empty = 文件夹不是空的
record-free-space = 请腾出空间，或另选一个文件夹。
record-name-whole = 请指定由“保存报告”或 --record 生成的完整文件夹。
record-later = 这是由更新的版本记录的
record-update = 请更新 Gridling 后再打开。
record-nothing = 没有看到棋盘，因此没有记录任何内容。
replay-unknown-game = 这个版本不支持记录中的游戏，请更新 Gridling
replay-ended-with = 记录中的运行结果：{ $ending }
replay-diverged = 回放在第 { $number } 个操作处偏离了记录：实际为 { $made }，记录为 { $recorded }。请用记录时的版本回放。
recording-ended = 记录到此结束。
replay-declined = 回放比记录提前结束：这个版本不会执行第 { $number } 个操作 { $recorded }。请用记录时的版本回放。

## 文件

picture-unreadable = { $cause }。请检查文件名以及是否有读取权限。
picture-empty = 文件是空的。请重新保存截图。
picture-unknown = 这不是 PNG、JPEG、BMP 或 WebP 图片。请把截图保存为其中一种格式。
picture-damaged = 图片不完整或已损坏（{ $cause }）。请重新保存截图。
picture-cut-short = 数据中途结束
picture-too-large = 图片超过了 { $millions } 百万像素的上限。请裁剪到只剩游戏。
file-unreadable = { $cause }。请确认你有权读取该文件。
file-unwritten = 无法修改（{ $cause }）。请确认你有权在该位置写入。
file-too-large = 文件超过 1 MB，不会是 Gridling 的文件。请把它移走后重新开始。
file-broken = 第 { $line } 行：{ $problem }。请更正该行，或删除文件后重新开始。
file-later-format = 这是更新的版本写入的格式，请更新 Gridling
file-not-unicode = 第 { $line } 行不是 Unicode 文本，因此不会读取或修改该文件。请用编辑器打开，另存为 UTF-8。
settings-later-format = 这是更新的版本写入的文件，因此不会读取或修改。请更新 Gridling，或把它移走后重新开始。
settings-too-long = 除注释外超过 { $most } 行，不会是 Gridling 的文件。请把它移走后重新开始。
settings-line-ignored = 第 { $line } 行：{ $problem }。此处已忽略，请更正或删除。
settings-under-bad-heading = 它上方的表头有误
settings-bare-word = 值必须是数字、true、false 或加引号的文字
settings-unknown-key = 没有“{ $key }”这个键
settings-misspelt-key = 没有“{ $key }”这个键，但有“{ $near }”
doubt-line = 设置的第 { $line } 行有误，而它可能是用来设置模式的
doubt-file = 无法读取设置
doubt-in-window = { $doubt }，因此在你选择模式之前不会点击。
doubt-in-terminal = { $doubt }，因此没有点击。请更正该文件，或改用 gridling hint。
expected-place = 位置应在距屏幕左上角 { $most } 像素以内，且不超过 { $millions } 百万像素
expected-one-of = 应为 { $values } 之一
expected-number = 应为 0 到 { $most } 之间的数
expected-hotkey = 应为 "F8" 或 "Ctrl+Alt+G" 这样的按键，且不能是 Esc
expected-colour = 应为 #E1E1E1 这样的颜色
expected-rectangle = 应为以像素计的左、上、宽、高，例如 100,80,450,450
expected-device = 应为 desktop、adb 或 adb:序列号；可用 gridling devices 查看

## 方案

profile = 方案
profile-new = 保存为方案…
profile-edit = 编辑此方案…
profile-tip = 把选取的棋盘或游戏的变体命名保存。
profile-name = 名称
profile-place = 只用这个位置的棋盘
profile-place-tip = 只在棋盘现在的位置查找。
profile-place-none = 请先定位或选取棋盘。
profile-has-size = 大小
profile-has-size-tip = 只接受这个大小的棋盘。
profile-border = 边框颜色
profile-border-tip = 游戏四周细边框的颜色。留空则为常见的灰色。
columns = 列
rows = 行
save = 保存
replace = 替换
cancel = 取消
delete = 删除
delete-tip = 删除此方案的文件。
profile-saved = 方案已保存到 { $path }。
profile-none = 还没有方案。请在窗口的游戏菜单中保存，或查看 gridling profile save --help。
profile-exists = 方案“{ $name }”已存在。请换一个名称，或加上 --replace。
profile-missing = 没有这个方案。请用 gridling profile list 查看现有的方案。
profile-bad-name = 请给方案起一个可用作文件名的名称，长 1 到 { $most } 个字符：不能含有 / \ : * ? " < > |，也不能以点开头。
profile-unsaved = 方案未保存：{ $problem }。请更正后重新保存。
profile-half-size = rows 和 columns 必须同时给出或同时省略
profile-size = { $game }没有 { $size } 的棋盘
profile-no-border = { $game }不靠边框颜色定位
profile-other-game = 这个方案用于 { $own }，而不是 { $game }。请去掉游戏名，或换一个方案。

## 窗口

welcome =
    打开你的游戏，然后按“自动定位”。

    手边没有游戏？请按“练习”。
tip-with-keys = { $tip }（{ $keys }）
game = 游戏
game-tip = 要查找的游戏或已保存的方案。“自动”可识别任何一种。
auto = 自动
auto-found = 自动：{ $game }
device = 设备
device-tip = 游戏所在的位置：本机屏幕、安卓手机或模拟器。
this-screen = 本机屏幕
address = 地址
connect = 连接
connect-tip = 连接模拟器，或通过 Wi-Fi 连接手机。
looking-for-phones = 正在查找手机…
options = 选项
options-tip = 语言、配色、思考时间和游戏自己的选项。
language = 语言 / Language
no-chinese-font = 系统中没有中文字体，Gridling 将使用英文。请安装 fonts-wqy-microhei 或 fonts-noto-cjk 等字体包，然后重新打开。
as-system = 跟随系统
theme = 配色
theme-light = 浅色
theme-dark = 深色
think = 思考时间
think-tip = 选择走法的最长时间。时间越长，五子棋越强，打豆豆的点击越少。
milliseconds = 毫秒
choices-later = 选定或找到游戏后，这里会显示它的选项。
pick-keypad = 手动选取数字键盘
pick-keypad-tip = 拖动鼠标框住游戏的数字按钮。
hotkey-is = 在任何窗口中按 { $key } 都可以开始或暂停。
preview = 棋盘预览
preview-cell = 棋盘预览：第 { $row } 行第 { $column } 列，{ $symbol }
correct-tip = 点击格子可以更正。也可以用 Tab 移到这里，用方向键选格，再按数字或 Delete。
empty = 空
no-board-yet = 尚无棋盘
looking = 正在查看屏幕…
found = 找到了{ $game }，{ $size }。请按“开始”。按 Esc 或移动鼠标即可停止点击。
found-in-screenshot = 截图中是{ $game }，{ $size }。
several-boards = 找到了 { $count } 个棋盘，请选择一个。
no-room = 棋盘旁边放不下这个窗口，也没有可用来停止提示的快捷键。请缩小游戏，或在设置文件中填写 hotkey。
choose-first = 请先选择一个棋盘。
another-board = 选择其他棋盘
play-anyway = 仍然继续
play-anyway-tip = 仅此一次，按提示所说继续。
locate = 自动定位
locate-tip = 在屏幕上查找棋盘，并显示在这里。
pick = 手动选取
pick-tip = 在截图上指出棋盘。
picker-board = 点击棋盘的左上角，或拖动鼠标框住它。按 Esc 取消。
picker-keypad = 拖动鼠标框住数字键盘。按 Esc 取消。
picker-keys = 也可以用方向键移动：按空格开始画框，按回车确定。
nothing-picked = 没有选取任何内容。
mode-play = 全程代玩
mode-play-tip = 自动玩完整局。
mode-step = 逐步进行
mode-step-tip = 每次只走一步，然后等你的指示。
mode-hint = 仅提示
mode-hint-tip = 从不点击：只显示下一步，并跟随你的操作。
start = 开始
start-tip = 接管鼠标开始操作。按 Esc 或移动鼠标即可停止。
start-held = 已停止
stop = 停止
stop-tip = 结束本次运行。
resume = 继续
resume-tip = 继续操作。
next-move = 下一步
next-move-tip = 再走一步。
interval = 点击间隔
interval-in-ms = 点击间隔（毫秒）
interval-tip = 两步之间的最短时间。
overlay = 在游戏画面上标出提示
overlay-tip = 点击会穿过标记。手机和 Wayland 上只在预览中显示提示。
practice = 练习
practice-tip = 打开一个内置游戏来试用。
practice-failed = 练习游戏没有打开（{ $cause }）。请在终端运行 gridling practice 查看原因。
open-screenshot = 打开截图
open-screenshot-tip = 查看一张图片的识别结果。也可以把图片拖到这里。
save-report = 保存报告
save-report-tip = 保存上次运行中棋盘区域的画面和点击。
save-report-none = 开始过一次全程代玩之后才有报告。
report-saved = 报告已保存到 { $path }。
dialog-open = 打开截图
dialog-pictures = 图片
dialog-all-files = 所有文件
dialog-report = 选择报告的保存位置
own-fault = Gridling 发生内部错误，已停止。请向我们反馈。

## 练习游戏

practice-title = { $game }练习
practice-no-network = 只有五子棋可以联网对战，{ $game }不可以。请去掉 --host 和 --join。
frames-a-second = { $rate } 帧/秒
seconds = { $seconds } 秒
new-game = 新游戏
play-again = 再来一局
start-over = 重新开始
undo = 悔棋
level = 难度
board = 棋盘
opponent = 对手
your-turn = 轮到你了
easy = 简单
medium = 中等
hard = 困难
expert = 专家
perfect = 完美
tiles-title = 打豆豆练习 - 得分 { $score }，失误 { $misses }
tiles-today = 现代外观
tiles-classic = 经典外观
tiles-how = 点击空格，消除它上下左右最近的同色方块。
tiles-clear = 全部消除！
tiles-time-up = 时间到
tiles-score = 得分 { $score }
sudoku-title = 数独练习 - { $state }，错误 { $mistakes }
sudoku-solved = 已完成
sudoku-empty = 剩余 { $left } 格
sudoku-digit-first = 先选数字
sudoku-notes = 笔记
sudoku-erase = 擦除
cat = 小猫
rabbit = 小兔
cover-title = 小猫和小兔
cover-subtitle = 三个连成一线
cover-go-on = 点击或按任意键
animals-title = 井字棋练习 - { $status } - { $tally }
animals-you-win = 你赢了！
animals-other-wins = { $animal }赢了
animals-draw = 平局
animals-thinking = { $animal }正在思考
animals-tally = 胜 { $won }，平 { $drawn }，负 { $lost }
animals-you-have = 你的战绩：{ $tally }
animals-you-are = 你是{ $animal }
animals-play-as = 改当{ $animal }
animals-how = 用鼠标点击，或用方向键和回车
gomoku-title = 五子棋练习 - { $status }，第 { $moves } 手
gomoku-waiting = 在端口 { $port } 等待
gomoku-connecting = 正在连接
gomoku-not-connected = 未连接
gomoku-you-win = 你赢了
gomoku-you-lose = 你输了
gomoku-drawn = 和棋
gomoku-their-turn = 轮到对方
gomoku-thinking = 思考中
gomoku-you-play = 你执
gomoku-black = 黑棋
gomoku-white = 白棋
gomoku-not-played = 未落子：{ $why }。
gomoku-network = 与他人对弈
gomoku-host = 创建
gomoku-port = 端口
gomoku-lan = 允许局域网加入
gomoku-join = 加入
gomoku-join-here = 本机的另一个窗口可以加入 { $address }。
gomoku-join-lan = 同一网络中的人可以通过本机地址的 { $port } 端口加入。
gomoku-asked-again = 对方想再下一局。
gomoku-leave = 离开
illegal-over = 对局已结束
illegal-turn = 现在轮到另一方
illegal-off-board = 该点在棋盘之外
illegal-taken = 该点已有棋子
net-listen = 无法打开端口 { $port }（{ $cause }）。请换一个端口。
net-connect = 在 { $address } 没有找到对局（{ $cause }）。请检查地址，并确认对方已创建对局。
net-malformed = 对方发来了无法识别的内容 { $line }。请确认双方的 Gridling 版本相同。
net-too-long = 对方发来的消息超过了 { $bytes } 字节。请确认双方的 Gridling 版本相同。
net-illegal = 对方下在 { $cell }（行,列），但{ $why }。请新开一局。
net-closed = 连接已断开：对方已离开。请重新创建或加入对局。
net-silent = 连接已断开：对方没有响应。请检查网络，然后重新创建或加入对局。

## 命令行

solve-cannot-open = 无法打开 { $path }，请检查文件名
solve-line-too-long = 第 { $line } 行：太长，不可能是棋盘。请确认文件没有选错
solve-no-board = 其中没有棋盘。请用“/”连接各行，或每行写一排
read-other-game = 这更像别的游戏，而不是{ $game }。如果它确实是，请加上 --game { $name }。
solve-answered = 已解答 { $count } 个棋盘
set-unknown = --set { $text } 不是可用的选项。可用的选项（第一个是默认值）：{ $choices }
usage-error = { $problem }请查看 --help。
usage-unknown = 无法识别 { $argument }。
usage-missing = 缺少 { $argument }。
usage-conflict = { $argument } 不能与 { $other } 同时使用。
usage-value = { $argument } 不能是“{ $value }”：{ $why }。
usage-similar = { $problem }你是想用 { $similar } 吗？
heading-usage = 用法
heading-commands = 命令
heading-arguments = 参数
heading-options = 选项
heading-examples = 示例
exit-status = 退出状态：0 完成；1 没有找到棋盘、无解或提前停止；2 用法错误或文件无法读取。
help-gridling = 只看屏幕画面，自动玩格子类益智游戏。不带命令时打开窗口。
help-play = 在屏幕上找到棋盘并玩一局；按 Esc 或移动鼠标即可停止
help-hint = 从不点击：跟随你的操作，标出并打印下一步；按 Ctrl-C 停止
help-read = 在截图中查找并识别棋盘
help-solve = 解答文本形式的棋盘，每行一个答案
help-practice = 打开练习游戏
help-profile = 列出、保存或删除方案，即命名保存的棋盘位置和游戏变体
help-list = 列出方案及其游戏和文件
help-save = 命名保存棋盘位置或游戏变体
help-delete = 删除方案
help-devices = 列出桌面和 adb 能看到的手机
help-replay = 回放一次操作记录，不会操作屏幕
help-engine = 作为五子棋引擎运行，供 Piskvork 等支持 Gomocup 协议的程序使用
help-completions = 输出 shell 的命令补全脚本
help-help = 显示本帮助或某个命令的帮助
help-arg-help = 显示帮助
help-arg-version = 显示版本
help-arg-language = 消息的语言：en 或 zh-CN。默认依照设置或跟随系统
help-arg-game = 游戏
help-arg-any-game = 要查找的游戏，默认自动识别
help-arg-profile = 已保存的方案名，或方案的 TOML 文件路径
help-arg-board = 有多个棋盘时选第几个，编号见不指定游戏时列出的清单
help-arg-device = 游戏所在的设备：desktop（默认）、adb（唯一的手机）或 adb:序列号
help-arg-think = 选择走法的最长时间，默认依照设置，初始为 250
help-solve-think = 每个棋盘的最长思考时间，默认为 250
help-arg-set = 游戏自己的选项，第一个是默认值：
help-arg-json = 以 JSON 格式输出结果
help-arg-name = 方案名
help-play-interval = 两步之间的最短时间，默认依照设置，初始为 300
help-play-step = 先走一步，之后每按一次回车或快捷键再走一步
help-play-record = 把棋盘区域的画面和操作保存到这个新文件夹或空文件夹
help-hint-no-overlay = 只打印提示，不在游戏画面上标记
help-read-image = PNG、JPEG、BMP 或 WebP 文件
help-read-all = 输出所有棋盘，而不只是第一个
help-read-json = 以 JSON 格式输出游戏、网格和棋盘，每个棋盘一行
help-solve-file = 棋盘文件，默认为标准输入
help-practice-seed = 相同的数字得到相同的一局，默认随机
help-practice-fps = 显示帧率；按 F3 可开关
help-practice-host = 五子棋：在这个端口等待对手；0 表示任意空闲端口
help-practice-lan = 五子棋：允许对手从局域网加入，而不限于本机
help-practice-join = 五子棋：加入这个地址上的对局
help-save-rows = 棋盘的行数
help-save-columns = 棋盘的列数
help-save-border = 打豆豆：游戏四周细边框的颜色
help-save-area = 棋盘在屏幕上的位置，以像素计
help-save-keypad = 数独：数字键盘在屏幕上的位置，以像素计
help-save-replace = 替换同名的方案
help-devices-connect = 先连接这个地址上的模拟器或手机
help-replay-folder = 由“保存报告”或 play --record 生成的文件夹
help-engine-threads = 思考所用的核心数，默认为全部
help-completions-shell = 所用的 shell
examples-gridling =
    gridling                                        打开窗口
    gridling practice tiles                         打开一个游戏来试用
    gridling play                                   玩屏幕上的游戏
    gridling hint sudoku                            只显示下一步
    gridling read shot.png | gridling solve tiles   求出截图中棋盘的点击顺序
examples-play =
    gridling play                              玩屏幕上的游戏
    gridling play tiles --interval 50          快速玩打豆豆
    gridling play sudoku --device adb          在手机上玩
    gridling play gomoku --think 2000 --step   多想一会儿，每次走一步
    gridling play --profile daily              玩已保存的棋盘或变体
examples-hint =
    gridling hint                          为屏幕上的游戏给出提示
    gridling hint sudoku --set hints=all   标出所有未填的数字
examples-read =
    gridling read shot.png                识别游戏并输出棋盘
    gridling read shot.png --all --json   输出所有棋盘及其位置
examples-solve =
    gridling solve sudoku puzzles.txt             每行一道题，逐行求解
    echo xx./oo./... | gridling solve tictactoe   最佳走法，格式为“行,列”
examples-practice =
    gridling practice tiles --seed 7        每次都是同一个棋盘
    gridling practice gomoku --host 47515   等待对手加入
examples-profile =
    gridling profile save small tiles --columns 16 --rows 10   保存一个变体
    gridling profile save app sudoku --set entry=digit-first   保存一种填数方式
    gridling profile list                                      查看已保存的方案
examples-save =
    gridling profile save small tiles --columns 16 --rows 10   保存一个变体
    gridling profile save left gomoku --area 0,80,640,640      保存某个位置的棋盘
examples-devices =
    gridling devices --connect 127.0.0.1:5555   连接模拟器并列出设备
examples-replay =
    gridling play tiles --record run   记录一局
    gridling replay run                不用屏幕回放这一局
examples-engine =
    gridling engine --threads 1   通过标准输入与对弈程序通信
examples-completions =
    gridling completions bash > ~/.local/share/bash-completion/completions/gridling
    gridling completions fish > ~/.config/fish/completions/gridling.fish
