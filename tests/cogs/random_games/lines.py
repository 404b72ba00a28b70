"""What the people of a random game type.

`{a}` and `{b}` are anyone whom the speaker could name, `{pc}` is a player's character, and `{new}`
is a name that nobody has had. `RandomGame.blank` fills these and the rest. A value of `?` takes one
of the bot's suggestions.
"""

# No roll comes near this, so it can only be an NPC's figure.
FIGURES = {"paraspace": "hp 787", "imperium": "Body 787", "gurps": "DR 787"}
PLAN = "PP....#.....\nPP.o..+..~..\n......#..~..\n..~...#.o...\n............\n......#....."
PACK = "tables:\n  - name: Weather\n    rows: [Sun, Fog]"

FIGHTING = [
    *["/attack target:{a}", "/attack target:nearest"] * 4,
    *["/attack target:{a} weapon:?", "/attack target:{a} mode:?", "/attack target:{a} range:?"],
    *["/attack target:? say:{words}", "/attack target:{a} from:{square}"],
    *["/orders", "/orders repeat:true luck:true", "/orders target:{a}", "/orders cancel:true"],
    *["/orders actions:?", "/orders actions:hold, attack, pass", "/orders weapon:?"],
    *["/orders target:nearest say:{words}", "/orders condition:? repeat:true"],
    *["/cast power:?", "/orders target:nearest repeat:true", "/gear use item:?"],
    *["/action target:{a} name:?", "/action name:?", "/cast target:{a} power:?"],
    *["/move to:{a}", "/move to:away from {a}", "/move to:{square}", "/map door", "/map show"],
    *["/init next", "/init next all:true", "/init hold", "/init join", "/init show"],
    *["/defence standing:ask", "/defence standing:?"],
    *["/gear equip item:?", "/gear stow", "/gear reload", "/gear loot target:{a}"],
]
PLAYING = [
    *["/check skill:?", "/check against:{a} skill:?", "/check secret:me skill:?"],
    *["/check secret:gm skill:?", "/say text:{words} [[2d6]]", "/say", "/roll 2d6", "/table Omens"],
    *["/gear give item:Idol to:{pc}", "/gear give item:{money} quantity:{n} to:{pc}"],
    *["/gear give item:Idol to:stash", "/gear give item:Idol character:stash to:{pc}"],
    *["/gear give to:{a} item:?", "/gear give item:{money} quantity:7 character:stash to:party"],
    *["/gear drop item:?", "/gear buy item:?", "/gear sell item:?", "/gear use item:?"],
    *[
        "/xp attempt advance:?",
        "/character set field:notes value:{note}",
        "/undo",
        "/undo",
        "/redo",
    ],
    *["/character export", "/character import file:{character_file}"],
    *["/character portrait file:picture.png", "/character rename name:{new}"],
]
PRYING = [
    *["/status", "/log", "/party", "/character list", "/privacy export", "/log export:true"],
    *["/sheet", "/sheet character:{a}", "/sheet character:?", "/sheet character:zyx"],
    *["/character export character:{a}", "/gear list character:{a}", "/xp log character:{a}"],
    *["/attack target:qwo", "/orders target:zyx", "/orders actions:attack zyx", "/log search:zyx"],
    *["/log search:qwo", "/log character:?", "/lookup name:zyx", "/lookup name:{a}"],
    *["/odds dice:attack target:{a}", "/odds against:{a} dice:?", "/init show private:true"],
    *["apps Details", "apps Character sheet: {person}"],
]
RUNNING_A_FIGHT = [
    *["/init next"] * 5,
    *["/attack target:{a} character:{b}"] * 3,
    *["/correct modifier:+5", "/correct modifier:-4", "/correct modifier:+1 character:{a}"],
    *["/damage target:{a} amount:{n}", "/heal target:{a}", "/damage target:{a} amount:500"],
    *["/heal target:party", "/effect target:{a} name:Hex modifier:-2 duration:1"],
    *["/init add name:{npc}", "/init add name:{npc} count:2 template:?", "/init remove name:{a}"],
    *["/init add name:{hidden} hidden:true", "/init set name:{a} hidden:false"],
    *["/init set name:{a} initiative:{n}", "/init set name:{a} side:Players"],
    *["/init set name:{a} side:Wolves", "/defence character:{a} standing:ask", "/init begin"],
    *["/orders character:{a} repeat:true", "/orders repeat:true", "/init hold character:{a}"],
    *["/gear add item:3 Idol how:custom character:{a}", "/init join character:{a}"],
    "/gear add item:5 Gem how:custom character:spoils",
]
ON_A_MAP = [
    *["/map place who:{a} at:{square}", "/map draw at:{square}:{square} what:?"],
    *["/map draw at:{square} what:door", "/map draw at:all what:reveal"],
]
RUNNING_THE_GAME = [
    *["/xp award amount:300", "/call skill:?", "/call secret:true skill:?", "/rest hours:{n}"],
    *["/say character:{a} text:{words}", "/character introduce character:{a}"],
    *["/character create name:{npc} npc:true template:?", "/encounter save name:Ambush"],
    *["/encounter add name:Ambush called:{hidden} hidden:true", "/encounter start name:Ambush"],
    *["/homebrew save character:{a} name:{npc}", "/homebrew upload file:pack.yaml"],
    *["/heal target:party", "/gear add character:{pc} item:?", "/undo", "/undo", "/redo"],
]
# These carry what is in one channel to another on purpose, so nobody uses them in private.
PUBLISHING = (
    *("encounter", "homebrew", "character create", "character rename", "character import"),
    *("character introduce", "character set"),
)

# Values for the options and form fields of that name, or of that command and name. One that has
# suggestions takes those as well.
VALUES = {
    "character": ["{a}", "{pc}", "{pc}", "party"],
    "target": ["{a}"],
    "against": ["{a}"],
    "teacher": ["{a}"],
    "to": ["{a}"],
    "who": ["{a}"],
    "surprised": ["NPCs", "Players", "{a}"],
    "name": ["{npc}"],
    "called": ["{npc}"],
    "init set name": ["{a}"],
    "init remove name": ["{a}"],
    "character create name": ["{new}"],
    "character rename name": ["{new}"],
    "encounter name": ["Ambush", "Raid"],
    "encounter start party": ["{pc}"],
    "macro name": ["zap"],
    "effect name": ["Hex"],
    "homebrew item name": ["Heirloom"],
    "homebrew table name": ["Omens"],
    "form name": ["Moods"],
    "check target": ["13"],
    "call target": ["13"],
    "xp attempt to": ["3"],
    "dice": ["2d6+1", "zap"],
    "modifier": ["+2", "-3"],
    "amount": ["{n}"],
    "damage amount": ["{n}", "1d6"],
    "heal amount": ["{n}", "1d6"],
    "say": ["{words}"],
    "text": ["{words}", "{words} [[d6]]"],
    "at": ["{square}", "{square}", "10 m"],
    "from": ["{square}"],
    "party_at": ["A1:B3"],
    "range": ["2 m", "30 m"],
    "size": ["12x6"],
    "scale": ["2 m"],
    "figures": ["description Tall", "price 50"],
    "value": ["5"],
    "detail": ["1"],
    "duration": ["2 rounds", "10 minutes"],
    "side": ["Wolves", "Players"],
    "orders": ["attack", "pass"],
    "opening": ["A twig snaps."],
    "loot": ["2 Gem, 30 {money}"],
    "more": ["2 Goblin"],
    "price": ["5", "70%"],
    "item": ["Idol", "{money}"],
    "search": ["hits", "{a}"],
    "time": ["day 3, 14:30"],
    "reason": ["Valour"],
    "quantity": ["1", "2"],
    "count": ["1", "2"],
    "initiative": ["{n}"],
    "hours": ["0.5", "8"],
    "plays": ["10"],
    "player": ["{person}"],
    "gm": ["gm"],
    "picture": ["picture.png"],
    "character portrait file": ["picture.png"],
    "character import file": ["{character_file}"],
    "campaign import file": ["{campaign_file}"],
    "campaign import reveal": ["private"],
    "homebrew upload file": ["pack.yaml"],
    "homebrew table file": ["list.txt"],
    "map new file": ["plan.txt"],
    "encounter map file": ["plan.txt"],
}
# Options that are given although Discord does not require them: a short forecast, and a template
# that does not take its name from somebody's secret.
ALWAYS = {"forecast": {"plays"}, "homebrew save": {"name"}}


def values_for(command, option):
    keys = (f"{command} {option}", f"{command.partition(' ')[0]} {option}", option)
    return next((VALUES[key] for key in keys if key in VALUES), [])
