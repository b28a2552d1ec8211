### The English messages. Every language has the same names and arguments, which a test checks.

## General

language-name = English
two-sentences = { $first } { $second }
cause-and-advice = { $cause }. { $advice }
at-line = line { $line }: { $problem }
range = { $least } to { $most }
none = {" "}none

## Games and their choices

game-tiles = Color Tiles
game-sudoku = Sudoku
game-gomoku = Gomoku
game-tictactoe = Tic-tac-toe
choice-entry = Enter digits by
choice-entry-auto = Whatever the game takes
choice-entry-keys = Cell, then keyboard
choice-entry-cell-first = Cell, then keypad
choice-entry-digit-first = Keypad, then cell
choice-ambiguous = With several solutions
choice-ambiguous-refuse = Enter nothing
choice-ambiguous-play = Enter one of them
choice-selection = The selected cell
choice-selection-check = Has to show
choice-selection-trust = Need not show
choice-hints = Hints show
choice-hints-one = One cell
choice-hints-all = All cells
choice-side = Play as
choice-side-auto = Whoever is to move
choice-side-x = X or black
choice-side-o = O or white
choice-begins = First move
choice-begins-me = Our side
choice-begins-opponent = The opponent
choice-rule = A win is
choice-rule-five-or-more = Five or more
choice-rule-exactly-five = Exactly five
choice-rule-caro = Five, unless blocked at both ends
choice-threads = Cores to think on
choice-threads-all = All
unknown-choice = { $game } has no choice "{ $key }"
unknown-value = "{ $key }" can be { $values }

## Plans, progress and results

plan-full-clear =
    Clearing the board in { $count } { $count ->
        [one] click
       *[other] clicks
    }.
plan-best-effort =
    No full clear was found. The best plan takes { $count } { $count ->
        [one] click
       *[other] clicks
    } and leaves { $left } of the tiles.
plan-forced = The move is forced.
plan-searched = Depth { $depth }. { $outlook }
outlook-wins = Wins in { $moves }.
outlook-loses = The opponent can win in { $moves }.
outlook-open = Evaluation { $score }.
tiles-left =
    { $count } { $count ->
        [one] tile
       *[other] tiles
    } left
cells-left =
    { $count } { $count ->
        [one] cell
       *[other] cells
    } left
moves-made =
    { $count } { $count ->
        [one] move
       *[other] moves
    } made
outcome-cleared = Cleared all { $score } tiles.
outcome-no-moves = Took { $score } tiles; no click takes the other { $left }.
outcome-solved = Solved.
outcome-won = Won.
outcome-lost = Lost.
outcome-drawn = Drawn.
outcome-unconfirmed = The last move was not seen, so check the game. Expected: { $outcome }
effort =
    { $count } { $count ->
        [one] click
       *[other] clicks
    } in { $seconds } s.

## During a run

thinking = Thinking…
playing = Playing.
opponents-turn = Waiting for the opponent. The mouse is yours.
board-lost = The board is covered or has changed. Waiting for it…
paused = Paused.
blocked-waiting = Waiting, because { $obstacle }. Play goes on once the game is in front and free.
blocked-stopped = Stopped, because { $obstacle }. Click on the game, then start again.
obstacle-window = another window, perhaps a clear one, would get the click
obstacle-grab = a menu, a launcher or a screen lock has taken the keyboard or the mouse
obstacle-elsewhere = you are in another window
obstacle-typing = you are typing
obstacle-no-focus = the game does not take the keyboard focus
stepped = Made one move. The mouse is yours until you ask for the next.
stepped-terminal = Made one move. Enter or the hotkey makes the next; Ctrl-C stops.
hint-click = Play row { $row } from the top, column { $column }.
hint-enter = Put { $digit } in row { $row }, column { $column }.
hint-cell = row { $row }, column { $column }
hint-flag = Mark { $cell }.
hint-pair = Pair { $first } with { $second }.
hint-drag = Drag from { $first } to { $second }.
hint-slide =
    { $direction ->
        [up] Slide up.
        [left] Slide left.
        [down] Slide down.
       *[right] Slide right.
    }
hint-several = Fill in the { $count } marked cells.
stopped = Stopped.
stopped-by-esc = Stopped by Esc.
stopped-by-mouse = Stopped, because the mouse was moved.
board-gone = Stopped, because the board is gone, stays covered or shows another game. If the game is not over, uncover it and start again.
board-restless = Stopped, because the board keeps changing between moves. Let it settle, then start again.
key-held = Stopped, because Shift, Ctrl, Alt or the mouse button stays down, which would change what a click does. Release it, then start again.
no-effect = Stopped, because clicks have no effect. The game may be over, paused or a mere picture. { $advice }
no-answer = Stopped, because the game has not answered the last move. It may be frozen and take that move yet, so it was not repeated. Once the game responds, start again.
key-went-astray = Stopped, because a digit did not reach the board. Something else in the game's window, such as a chat box, may have taken it. Check that, click on the board, then start again.
which-board =
    { $count ->
        [one] The screen shows only one board. Leave out --board.
       *[other] The screen shows { $count } boards. Choose one with --board and its number.
    }
unconvincing-board = This board could be a mere table, or belong to another game. If it is the game that is listed, name the game or add --board 1.
covered-rival = Another board is in view, but partly covered. Uncover it, or add --board 1 for the one that is listed.
board-listed = { $number }: { $game }, { $size }, at x { $x }, y { $y }

## Boards that cannot be read or played

no-board = No board found. Bring the whole game into view and start it, or pick the board manually.
board-covered = This is not a playable board: something else shows in { $count } of its cells, such as a title, a dialog or a hover mark. Start the game and uncover the board.
too-many-colours = This is not a playable board: it has { $found } colours, and the most is { $most }. Check that the game is in view.
colours-unclear = The colours on this board cannot be told apart safely. Zoom in, or turn on the game's shapes.
board-too-small = This is not a playable board: at { $size } cells it is too small, like a how-to figure. Bring the game itself into view.
uneven-sides = This is not a playable board: one side has { $one } pieces and the other { $other }. Move the pointer off the board, or start a new game.
edges-in-doubt = The edges of the board are in doubt. Bring all of it into view, or pick it manually.
other-size = The board is { $found }, but the profile is for { $wanted }. Correct the profile, or choose Auto.
cells-doubtful = These cells (row,col) could not be read for certain: { $cells }. Correct them in the preview, or zoom in.
cells-left-out = All else is filled in. These cells are covered or unclear, so check them yourself (row,col=digit): { $entries }.
move-hidden = Something lies over { $cells } (row,col), where the next move belongs. Uncover the board, then start again.
cells-conflict = These cells (row,col) conflict: { $cells }. Erase the wrong entry in the game, or correct a misread cell in the preview.
no-solution = This puzzle has no solution. Erase your own entries in the game, or correct a misread cell in the preview.
several-solutions = Every cell was read clearly, and this puzzle has several solutions. The game may accept only its own. To fill in one of them, press Play anyway or pass --set ambiguous=play.
no-way-to-enter = No way to enter a digit was found. Bring the game's keypad into view, or pick it manually.
picker-stuck = A keypad is open over the board, and clicks beside it do not close it. Close it, then start again.
notes-mode = The game is in notes mode. Turn notes off and start again.
keypad-in-doubt = The game took no digit from the keyboard, and the digits beside it may be links. If they are its keypad, press Play anyway or pass --set entry=cell-first.
selection-unseen = Clicks select nothing that shows, so this may be a mere picture. If it is a game, a lost click could put a digit in the wrong cell; to risk that, press Play anyway or pass --set selection=trust.
washed-out = The picture of the board is washed out, so pale tiles are probably missing from it. HDR does that: turn it off (Win+Alt+B on Windows), then start again.
already-over = This game is already over. Begin a new one, then start again.
cells-unexplained = These cells (row,col) changed in a way that no move explains: { $cells }. Check the game, then start again.
not-repeated = Stopped, because the last move did not show, and could do harm if it were made twice. Check the game, then start again.
went-wrong = The game did not take the move at { $cell } (row,col) as it was meant. Check that cell, then start again.
lands-elsewhere = The game keeps taking clicks for other cells: the last, for { $meant } (row,col), landed on { $landed }. Set the game's zoom to 100% and reload it, then start again.
aim-adjusted = The click for { $meant } (row,col) landed on { $landed }, so the aim has been adjusted.

## Boards in text form

text-cells-tiles = a letter for each colour and '.' for empty
text-cells-sudoku = 1 to 9, and . or 0 for an empty cell
text-cells-inarow = x, o, and . for empty
text-empty-row = the first row is empty. Use { $allowed }
text-not-a-cell = { $symbol } is not a cell. Use { $allowed }
text-ragged = row { $row } has { $length } cells, but the first has { $first }. Make the rows equal, and leave a blank line between boards
text-too-many-rows = a board has at most { $most } rows. Leave a blank line between boards
text-too-large = the board is { $size }, and the limit is { $most } x { $most }. Give a smaller one
text-not-sudoku = this board has { $size } cells. Give 9 rows of 9, or 81 cells on one line
text-sudoku-row = this row has { $length } cells. Give 9 rows of 9, or 81 cells on one line
text-not-square = the board is { $size }. Give as many rows as columns
text-other-size = the board is { $size }. This game has { $sizes } rows and columns
text-uneven = there are { $x } x and { $o } o. The counts may differ by one at most
text-won = the game is over: { $side } has won
text-drawn = the game is over: it is drawn
text-several-solutions = This puzzle has several solutions, so a clue may be missing. Check it, or set "ambiguous" to "play" for one of them.
text-no-solution = This puzzle has no solution. Check its digits.
text-conflict = This puzzle has no solution: these cells (row,col) conflict: { $cells }. Check their digits.

## The desktop

no-window = The window could not be opened ({ $cause }). Run Gridling inside a desktop session, or see --help.
no-display = No display was found ({ $cause }). Run Gridling inside a desktop session.
display-lost = The connection to the desktop is lost: the session or its X server has ended. Run Gridling again inside a desktop session.
capture-failed = The screen could not be captured ({ $cause }). Unlock it, and allow screen capture if the system asks.
input-failed = The mouse or keyboard could not be used ({ $cause }). { $advice }
no-capture-permission = Gridling may not see the screen. Allow it under System Settings > Privacy & Security > Screen Recording, then open it again.
wayland-lacks = Gridling cannot play on this Wayland desktop: { $lack }. Log in to an X11 (Xorg) session to play.
wayland-no-stop-key = it offers no global key and no pointer position, so nothing could stop the clicking
wayland-no-capture = its screen cannot be captured, which needs Xwayland, a D-Bus session and leave to take screenshots
wayland-screenshots = Gridling cannot watch a game on this Wayland desktop: each look would be a screenshot, which flashes the screen and passes through a file. Log in to an X11 (Xorg) session, or use Open screenshot.
wayland-monitors = its pointer can be placed only on a single, unrotated monitor
x11-few-colours = it has fewer than 24 bits of colour
x11-no-xinput = { $cause }; the X server needs XInput 2
pointer-astray = Stopped, because the pointer did not go where it was sent. Leave the mouse alone during play. { $advice }
off-screen = Part of the board is off the screen. Bring all of it into view.
clicks-fail-windows = If the game runs as administrator, run Gridling as administrator too.
clicks-fail-mac = Allow Gridling under System Settings > Privacy & Security > Accessibility.
clicks-fail-x11 = Another program may have grabbed the pointer: close any open menu or dialog.
clicks-fail-wayland = The compositor may not pass on a virtual pointer: try an X11 session.
clicks-fail-android = On Xiaomi and some other phones, also turn on "USB debugging (Security settings)".
hotkey-taken = The key { $key } is not available: another program may have it. Choose another as "hotkey" in the settings.

## Phones

adb-missing = adb was not found. Install Android's platform tools (on Debian or Ubuntu, the package adb), or name the program as "adb" in the settings.
adb-cannot-run = { $program } could not be run ({ $cause }). Check "adb" in the settings, or install Android's platform tools again.
adb-no-phone = No phone was found. Plug it in and turn on USB debugging, or connect to an emulator's address.
adb-not-listed = No phone has the serial { $serial }. `gridling devices` lists those that are connected.
adb-several = Several phones are connected: { $serials }. Choose one with --device adb:SERIAL.
adb-unauthorised = Phone { $serial } has not authorised this computer. Unlock it and accept the USB debugging prompt.
adb-offline = Phone { $serial } is offline. Plug it in again or restart the emulator, and wait until it has started.
adb-no-permission = This user may not use phone { $serial }. Add a udev rule for it or join the group plugdev, then plug it in again.
adb-unplugged = Phone { $serial } was unplugged or lost its connection. Connect it and start again.
adb-black-screen = The phone's screen is black. Wake and unlock it; if the app protects its screen from capture, it cannot be played.
adb-tap-refused = The phone refused a tap ({ $cause }). { clicks-fail-android }
adb-no-picture = The phone sent no picture ({ $cause }). Unlock it and try again.
adb-stray-bytes = { $bytes } bytes that are not one
adb-cannot-connect = Could not connect ({ $cause }). Check the address, such as 127.0.0.1:5555, and that debugging is on there.
adb-no-address = { $address } is not an address
adb-timed-out = adb did not answer within { $seconds } s. Plug the phone in again, or run `adb kill-server`.
adb-failed = adb failed ({ $cause }). Run `adb kill-server` and try again.
adb-shell-closed = the phone's shell has closed

## Recordings

record-name-empty = Name a new or empty folder that you can write to.
record-not-empty = the folder is not empty
record-free-space = Free some space, or choose another folder.
record-name-whole = Name a whole folder that "Save report" or --record made.
record-later = a later release recorded this
record-update = Update Gridling to open it.
record-nothing = No board was seen, so nothing was recorded.
replay-unknown-game = this release lacks the recorded game; update Gridling
replay-ended-with = The recorded run ended with: { $ending }
replay-diverged = The replay left the recording at gesture { $number }: { $made } was made where it has { $recorded }. Replay it with the release that recorded it.
recording-ended = The recording ends here.
replay-declined = The replay ended before the recording did: this release would not make gesture { $number }, { $recorded }. Replay it with the release that recorded it.

## Files

picture-unreadable = { $cause }. Check the name, and that you may read the file.
picture-empty = the file is empty. Save the screenshot again.
picture-unknown = this is not a PNG, JPEG, BMP or WebP picture. Save the screenshot as one of those.
picture-damaged = the picture is cut short or damaged ({ $cause }). Save the screenshot again.
picture-cut-short = it ends in the middle
picture-too-large = the picture is over the limit of { $millions } million pixels. Crop it to the game.
file-unreadable = { $cause }. Check that you may read the file.
file-unwritten = this could not be changed ({ $cause }). Check that you may write there.
file-too-large = this is over 1 MB, so it is no file of Gridling's. Move it away to start afresh.
file-broken = line { $line }: { $problem }. Correct that line, or delete the file to start afresh.
file-later-format = a later release wrote this format; update Gridling
file-not-unicode = line { $line } is not Unicode text, so the file is neither read nor changed. Open it in an editor, and save it as UTF-8.
settings-later-format = a later release wrote this file, so it is neither read nor changed. Update Gridling, or move the file away to start afresh.
settings-too-long = this has over { $most } lines besides comments, so it is no file of Gridling's. Move it away to start afresh.
settings-line-ignored = line { $line }: { $problem }. This is ignored; correct it or delete it.
settings-under-bad-heading = it stands under a heading that has a mistake
settings-bare-word = a value has to be a number, true, false, or text in quotes
settings-unknown-key = there is no key "{ $key }"
settings-misspelt-key = there is no key "{ $key }", but there is "{ $near }"
doubt-line = line { $line } of the settings has a mistake and may be meant to set the mode
doubt-file = the settings cannot be read
doubt-in-window = No clicks until you choose a mode, because { $doubt }.
doubt-in-terminal = Nothing was clicked, because { $doubt }. Correct the file, or use `gridling hint`.
expected-place = expected a place within { $most } pixels of the screen's top left, and of at most { $millions } million pixels
expected-one-of = expected one of { $values }
expected-number = expected a number from 0 to { $most }
expected-hotkey = expected a key such as "F8" or "Ctrl+Alt+G", other than Esc
expected-colour = expected a colour such as #E1E1E1
expected-rectangle = expected left, top, width and height in pixels, such as 100,80,450,450
expected-device = expected desktop, adb or adb:SERIAL; `gridling devices` lists them

## Profiles

profile = Profile
profile-new = Save as a profile…
profile-edit = Edit this profile…
profile-tip = Keep a picked board or a variant of a game under a name.
profile-name = Name
profile-place = Only the board at this place
profile-place-tip = Look where the board is now, and nowhere else.
profile-place-none = Locate or pick a board first.
profile-has-size = Size
profile-has-size-tip = Take only a board of this size.
profile-border = Border colour
profile-border-tip = The colour of the thin frame around the game. Leave it empty for the usual gray.
columns = columns
rows = rows
save = Save
replace = Replace
cancel = Cancel
delete = Delete
delete-tip = Delete this profile's file.
profile-saved = The profile is saved in { $path }.
profile-none = There are no profiles yet. Save one in the window's game menu, or see `gridling profile save --help`.
profile-exists = The profile "{ $name }" exists. Choose another name, or add --replace.
profile-missing = there is no such profile. `gridling profile list` names those that there are.
profile-bad-name = Give the profile a name of 1 to { $most } characters that a file can have: none of / \ : * ? " < > |, and no dot at the start.
profile-unsaved = The profile was not saved: { $problem }. Correct that, and save again.
profile-half-size = give both rows and columns, or neither
profile-size = { $game } is not played on { $size } cells
profile-no-border = { $game } is not found by a border colour
profile-other-game = The profile is for { $own }, not { $game }. Leave out the game, or choose another profile.

## The window

welcome =
    Open your game, then press Auto-locate.

    No game at hand? Press Practice.
tip-with-keys = { $tip } ({ $keys })
game = Game
game-tip = The game to look for, or a saved profile. Auto finds any.
auto = Auto
auto-found = Auto: { $game }
device = Device
device-tip = Where the game is: on this screen, or on an Android phone or emulator.
this-screen = This screen
address = Address
connect = Connect
connect-tip = Connect to an emulator, or to a phone over Wi-Fi.
looking-for-phones = Looking for phones…
options = Options
options-tip = Language, colours, thinking time and the game's own choices.
language = Language
no-chinese-font = This system has no Chinese font, so Gridling stays in English. Install one, such as the package fonts-wqy-microhei or fonts-noto-cjk, and open Gridling again.
as-system = System
theme = Colours
theme-light = Light
theme-dark = Dark
think = Thinking time
think-tip = The most time to spend choosing. More makes Gomoku stronger and Color Tiles shorter.
milliseconds = ms
choices-later = A game's own choices appear here once it is selected or found.
pick-keypad = Pick the keypad manually
pick-keypad-tip = Drag a rectangle around the game's digit buttons.
hotkey-is = { $key } starts and pauses from any window.
preview = Preview of the board
preview-cell = Preview of the board: row { $row }, column { $column }, { $symbol }
correct-tip = Click a cell to correct it. With the keyboard: Tab to here, the arrow keys, then a digit or Delete.
empty = Empty
no-board-yet = No board yet
looking = Looking at the screen…
found = Found { $game }, { $size }. Press Start. Esc or a move of the mouse stops any clicking.
found-in-screenshot = The screenshot shows { $game }, { $size }.
several-boards = There are { $count } boards. Which one do you mean?
no-room = There is no room for this window beside the board, and no hotkey to stop hints with. Make the game smaller, or set "hotkey" in the settings.
choose-first = Choose one of the boards first.
another-board = Choose another board
play-anyway = Play anyway
play-anyway-tip = Go on as the message says, this once.
locate = Auto-locate
locate-tip = Find the board on the screen, and show it here.
pick = Pick manually
pick-tip = Point out the board on a screenshot.
picker-board = Click the board's top-left corner, or drag a rectangle around it. Esc cancels.
picker-keypad = Drag a rectangle around the keypad. Esc cancels.
picker-keys = Or move with the arrow keys: Space begins a rectangle, and Enter picks.
nothing-picked = Nothing was picked.
mode-play = Play it all
mode-play-tip = Play the whole game.
mode-step = Step by step
mode-step-tip = Make one move, then wait for you.
mode-hint = Hints only
mode-hint-tip = Never click: show the next move, and follow along as you play.
start = Start
start-tip = Take the mouse and play. Esc or a move of the mouse stops it.
start-held = Stopped
stop = Stop
stop-tip = End this run.
resume = Resume
resume-tip = Go on playing.
next-move = Next move
next-move-tip = Make one more move.
interval = Click interval
interval-in-ms = Click interval in milliseconds
interval-tip = The least time between two moves.
overlay = Mark the hint over the game
overlay-tip = Clicks go through the mark. Phones and Wayland show hints in the preview only.
practice = Practice
practice-tip = Open a game of our own to try it on.
practice-failed = The practice game did not open ({ $cause }). Run `gridling practice` in a terminal to see why.
open-screenshot = Open screenshot
open-screenshot-tip = See what is read in a picture. You can also drop one here.
save-report = Save report
save-report-tip = Store the board's region and the clicks of the last run.
save-report-none = There is a report once a whole game has been started.
report-saved = The report is in { $path }.
dialog-open = Open a screenshot
dialog-pictures = Pictures
dialog-all-files = All files
dialog-report = Choose where to save the report
own-fault = Gridling met a fault of its own and has stopped. Please report it.

## Practice games

practice-title = { $game } practice
practice-no-network = Only Gomoku is played over a network, not { $game }. Leave out --host and --join.
frames-a-second = { $rate } fps
seconds = { $seconds } s
new-game = New game
play-again = Play again
start-over = Start over
undo = Undo
level = Level
board = Board
opponent = Opponent
your-turn = Your turn
easy = Easy
medium = Medium
hard = Hard
expert = Expert
perfect = Perfect
tiles-title = Color Tiles practice - score { $score }, misses { $misses }
tiles-today = Today's look
tiles-classic = Classic look
tiles-how = Click an empty cell in line with two tiles of one colour.
tiles-clear = All clear!
tiles-time-up = Time is up
tiles-score = Score { $score }
sudoku-title = Sudoku practice - { $state }, mistakes { $mistakes }
sudoku-solved = solved
sudoku-empty = { $left } empty
sudoku-digit-first = Digit first
sudoku-notes = Notes
sudoku-erase = Erase
cat = cat
rabbit = rabbit
cover-title = Cat and Rabbit
cover-subtitle = three in a row
cover-go-on = Click or press a key
animals-title = Tic-tac-toe practice - { $status } - { $tally }
animals-you-win = You win!
animals-other-wins = The { $animal } wins
animals-draw = A draw
animals-thinking = The { $animal } is thinking
animals-tally = won { $won }, drawn { $drawn }, lost { $lost }
animals-you-have = You have { $tally }
animals-you-are = You are the { $animal }
animals-play-as = Play as the { $animal }
animals-how = Click, or use the arrow keys and Enter
gomoku-title = Gomoku practice - { $status }, move { $moves }
gomoku-waiting = Waiting on port { $port }
gomoku-connecting = Connecting
gomoku-not-connected = Not connected
gomoku-you-win = You win
gomoku-you-lose = You lose
gomoku-drawn = Drawn
gomoku-their-turn = Their turn
gomoku-thinking = Thinking
gomoku-you-play = You play
gomoku-black = Black
gomoku-white = White
gomoku-not-played = Not played: { $why }.
gomoku-network = Play another person
gomoku-host = Host
gomoku-port = on port
gomoku-lan = Open it to the local network
gomoku-join = Join
gomoku-join-here = Another window on this computer can join { $address }.
gomoku-join-lan = Anyone on your network can join this computer's address, port { $port }.
gomoku-asked-again = The other person would like another game.
gomoku-leave = Leave
illegal-over = the game is over
illegal-turn = it is the other side's turn
illegal-off-board = that point is off the board
illegal-taken = that point is taken
net-listen = Port { $port } could not be opened ({ $cause }). Choose another port.
net-connect = No game was found at { $address } ({ $cause }). Check the address, and that the other person is hosting.
net-malformed = The other side sent { $line }, which is not part of this game. Check that both run the same Gridling.
net-too-long = The other side sent a message of more than { $bytes } bytes. Check that both run the same Gridling.
net-illegal = The other side played { $cell } (row,col), but { $why }. Start a new game.
net-closed = The connection is lost: the other person has left. Host or join again for a new game.
net-silent = The connection is lost: the other side has stopped answering. Check the network, then host or join again.

## The command line

solve-cannot-open = { $path } cannot be opened; check the name
solve-line-too-long = line { $line }: it is too long to be a board. Check that this is the right file
solve-no-board = it holds no board. Give rows joined by '/', or a row a line
read-other-game = this looks more like another game than { $game }. If it is that, add --game { $name }.
solve-answered =
    { $count } { $count ->
        [one] board
       *[other] boards
    } answered
set-unknown = --set { $text } is not a choice here. The choices, with the default first:{ $choices }
usage-error = { $problem } See --help.
usage-unknown = { $argument } is not known here.
usage-missing = Something is missing: { $argument }.
usage-conflict = { $argument } cannot be used with { $other }.
usage-value = "{ $value }" will not do for { $argument }: { $why }.
usage-similar = { $problem } Did you mean { $similar }?
heading-usage = Usage
heading-commands = Commands
heading-arguments = Arguments
heading-options = Options
heading-examples = Examples
exit-status = Exit status: 0 done; 1 no board found, no solution, or stopped early; 2 bad usage or an unreadable file.
help-gridling = Plays grid puzzle games on your screen, from pixels alone. With no command, it opens the window.
help-play = Find the board on the screen and play one game; Esc or a move of the mouse stops it
help-hint = Never click: mark and print the next move as you play; Ctrl-C stops it
help-read = Find and read the board in a screenshot
help-solve = Answer boards in text form, one answer a line
help-practice = Open a practice game
help-profile = List, save or delete profiles: picked boards and variants, by name
help-list = List the profiles, with their games and files
help-save = Save a board's place or a variant by name
help-delete = Delete a profile
help-devices = List the desktop and the phones that adb sees
help-replay = Play a recorded run again, without touching the screen
help-engine = Be a Gomoku engine for Piskvork and other managers of the Gomocup protocol
help-completions = Print the script that completes commands in a shell
help-help = Print this help, or that of a command
help-arg-help = Print help
help-arg-version = Print the version
help-arg-language = The language of messages: en or zh-CN. By default as in the settings, or the system's
help-arg-game = The game
help-arg-any-game = The game to look for; by default whichever is there
help-arg-profile = A saved profile, or the path of a profile's TOML file
help-arg-board = Which of several boards, as they are listed when no game is named
help-arg-device = Where the game is: desktop (the default), adb (the only phone) or adb:SERIAL
help-arg-think = The most time to spend choosing; by default as in the settings, at first 250
help-solve-think = The most time to spend on each board; by default 250
help-arg-set = One of the game's own choices, the default first:
help-arg-json = Print the result as JSON
help-arg-name = The profile's name
help-play-interval = The least time between two moves; by default as in the settings, at first 300
help-play-step = Make one move, then one more for each Enter or press of the hotkey
help-play-record = Store the board's region and the gestures in this new or empty folder
help-hint-no-overlay = Only print the hints, with no mark over the game
help-read-image = A PNG, JPEG, BMP or WebP file
help-read-all = Print every board, and not only the first
help-read-json = Print the game, the grid and the board as JSON, a line for each board
help-solve-file = The boards; by default standard input
help-practice-seed = The same number deals the same game; by default at random
help-practice-fps = Show the frame counter; F3 turns it on and off
help-practice-host = Gomoku: wait for another person on this port; 0 takes any free one
help-practice-lan = Gomoku: let that person join from the local network, and not only from this computer
help-practice-join = Gomoku: join the game that is hosted at this address
help-save-rows = The board's rows
help-save-columns = The board's columns
help-save-border = Color Tiles: the colour of the thin frame around the game
help-save-area = Where the board is on the screen, in pixels
help-save-keypad = Sudoku: where the keypad is on the screen, in pixels
help-save-replace = Replace a profile of that name
help-devices-connect = First connect to the emulator or phone at this address
help-replay-folder = A folder made by "Save report" or play --record
help-engine-threads = How many cores to think on; by default all
help-completions-shell = The shell
examples-gridling =
    gridling                                        open the window
    gridling practice tiles                         open a game to try it on
    gridling play                                   play whichever game is on the screen
    gridling hint sudoku                            only show the next move
    gridling read shot.png | gridling solve tiles   the clicks for a screenshot
examples-play =
    gridling play                              play whichever game is on the screen
    gridling play tiles --interval 50          play Color Tiles quickly
    gridling play sudoku --device adb          play on a phone
    gridling play gomoku --think 2000 --step   one strong move at a time
    gridling play --profile daily              play a saved board or variant
examples-hint =
    gridling hint                          hints for whichever game is on the screen
    gridling hint sudoku --set hints=all   mark every missing digit
examples-read =
    gridling read shot.png                name the game and print its board
    gridling read shot.png --all --json   every board, with its place
examples-solve =
    gridling solve sudoku puzzles.txt             a solution for each line
    echo xx./oo./... | gridling solve tictactoe   the best move, as row,col
examples-practice =
    gridling practice tiles --seed 7        the same board each time
    gridling practice gomoku --host 47515   wait for another person
examples-profile =
    gridling profile save small tiles --columns 16 --rows 10   a variant
    gridling profile save app sudoku --set entry=digit-first   a way of entering digits
    gridling profile list                                      what is saved
examples-save =
    gridling profile save small tiles --columns 16 --rows 10   a variant
    gridling profile save left gomoku --area 0,80,640,640      the board at one place
examples-devices =
    gridling devices --connect 127.0.0.1:5555   add an emulator to the list
examples-replay =
    gridling play tiles --record run   record a game
    gridling replay run                play it again, with no screen
examples-engine =
    gridling engine --threads 1   answer a manager on standard input
examples-completions =
    gridling completions bash > ~/.local/share/bash-completion/completions/gridling
    gridling completions fish > ~/.config/fish/completions/gridling.fish
