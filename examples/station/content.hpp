// The station's content. docs/content.md and docs/presentation.md explain each key.
#pragma once

#include <string_view>

inline constexpr std::string_view station_kinds = R"(
faction.colony.colour = "#f0a030"
faction.visitors = { colour = "#56b4e9", friends = ["colony"] }

[terrain]
deck = { letter = ".", colour = "#566070" }
space = { letter = "~", colour = "#0a0d1a", walk = false }

[thing]
engineer = { ticks_per_cell = 4, works = true, carries = 10, health = 100, colour = "#f0a030" }
medic = { ticks_per_cell = 4, works = true, carries = 10, health = 100, colour = "#ffffff", medic = true }
ice = { stack = 50, colour = "#bfe6f5" }
rod = { stack = 20, colour = "#8cf06a" }
oxygen = { stack = 20, colour = "#56b4e9" }
plate = { stack = 50, colour = "#aab4c4" }
# The hull and the vents are nobody's, so both crews use them.
vent = { letter = "v", colour = "#9fd8e8", faction = false }
hull = { letter = "#", colour = "#9aa6b8", blocks = true, faction = false }
hatch = { letter = "+", colour = "#e0c040", door = true, faction = false }
bulkhead = { colour = "#7d8aa0", blocks = true, health = 200, build = { items = { plate = 1 }, labour = 40 } }
airlock = { colour = "#e07040", door = true, health = 120, build = { items = { plate = 2 }, labour = 60 } }

[thing.reactor]
size = [2, 3]
blocks = true
health = 400
colour = "#7fe0ff"
build = { items = { plate = 12 }, labour = 300 }
fuel = { items = { rod = 2000 }, holds = 2 }
flares = 2400

[recipe.oxygen]
at = "reactor"
items = { ice = 1 }
makes = { oxygen = 2 }
labour = 150

[need.air]
who = ["engineer", "medic"]
lasts = 1200
endures = 1200
harm = 5
items = { oxygen = 1200 }
at = ["vent"]
ticks = 20
)";

inline constexpr std::string_view station_looks = R"(
[presentation.game]
title = "Station"
tagline = "Two crews, and only so much air."
person = "crew member"
group = "station"

[presentation.gauge]
air = { reads = "{}% out of breath", warn_above = 50 }
heat = { reads = "{}% hot", then = "flares in", warn_above = 80 }

[presentation]
toolbar.usual = ["bulkhead", "oxygen"]
action.tend.sign = ["disc 8 8 6 #ffffff", "line 8 4.5 8 11.5 1.2 #20a060", "line 4.5 8 11.5 8 1.2 #20a060"]
action.stagger.sign = ["disc 4 9 1.6 #ffe060", "disc 8 6 1.6 #ffe060", "disc 12 9 1.6 #ffe060"]
terrain.space.sprite = ["disc 3 5 0.35 #c8d0f0", "disc 11 12 0.25 #7880a8"]
terrain.deck.sprite = ["box 0.6 0.6 15.4 15.4 0.8 #5e697a"]

[presentation.thing]
engineer.sprite = ["box 4.5 8 11.5 15 2 #f0a030", "disc 8 5.5 4 #f4f4f4", "oval 8 5.7 2.8 1.9 #203050"]
medic.sprite = [
    "box 4.5 8 11.5 15 2 #f4f4f4", "disc 8 5.5 4 #f4f4f4", "oval 8 5.7 2.8 1.9 #203050",
    "line 8 10.4 8 13.6 0.6 #20a060", "line 6.4 12 9.6 12 0.6 #20a060",
]
ice.sprite = ["tri 2 13 7 3 11 13 #bfe6f5", "tri 7 13 11 6 14 13 #e8f8ff"]
rod.sprite = ["line 4 12 12 4 1.6 #8cf06a", "disc 4 12 1.9 #606a78", "disc 12 4 1.9 #606a78"]
oxygen.sprite = ["box 7 2 9 5 0.4 #d0d6e0", "box 5 4 11 14.5 2.6 #56b4e9", "box 5 8 11 10 0 #f4f4f4"]
plate.sprite = ["box 2 7 12 13 0.6 #8a94a4", "box 4 4 14 10 0.6 #c0c8d6"]
vent.sprite = ["disc 8 8 6.5 #9fd8e8", "disc 8 8 5 #28323f", "line 5 5 11 11 0.9 #9fd8e8", "line 11 5 5 11 0.9 #9fd8e8"]
hatch.sprite = ["box 0.5 0.5 15.5 15.5 1 #39424f", "box 2 2 7.6 14 1 #e0c040", "box 8.4 2 14 14 1 #e0c040"]
airlock.sprite = ["box 0.5 0.5 15.5 15.5 1 #39424f", "box 2 2 14 14 3 #e07040", "disc 8 8 2.4 #203050"]
reactor.sprite = [
    "box 0.6 0.4 15.4 15.6 1 #39424f", "box 2 1.4 14 3 0.4 #e0c040", "box 2 13 14 14.6 0.4 #e0c040",
    "oval 8 8 6 4 #8a94a4", "oval 8 8 4.5 3 #30b8e8", "oval 8 8 2.2 1.5 #e8fcff",
]
)";

inline constexpr std::string_view station_new_game = R"(
[presentation.new_game]
numbers = [{ name = "engineers", usual = 3, least = 1, most = 12 }]

[[presentation.new_game.parts]]
toml = '''
map.rows = """
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~#######~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~#.....#~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~#..v..#~~~~~~~~~~~~~~~~~
~~~~############~#.....#~############~~~~
~~~~#..........#~###+###~#..........#~~~~
~~~~#..........#~~#...#~~#..........#~~~~
~~~~#..........####...####..........#~~~~
~~~~#...............................#~~~~
~~~~#..........####...####..........#~~~~
~~~~#..........#~~#...#~~#..........#~~~~
~~~~#..........#~###+###~#..........#~~~~
~~~~#..........#~#.....#~#..........#~~~~
~~~~############~#.....#~############~~~~
~~~~~~~~~~~~~~~~~#.....#~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~#######~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""
spawn = [
    { kind = "airlock", at = [15, 9] },
    { kind = "reactor", at = [6, 7] },
    { kind = "engineer", count = ${engineers}, around = [12, 8] },
    { kind = "medic", around = [13, 12], name = "Doc" },
    { kind = "rod", count = 20, at = [10, 6] },
    { kind = "ice", count = 100, at = [19, 14] },
    { kind = "plate", count = 40, at = [18, 15] },

    { faction = "visitors", kind = "airlock", at = [25, 9] },
    { faction = "visitors", kind = "reactor", at = [32, 7], turn = 1 },
    { faction = "visitors", kind = "engineer", count = ${engineers}, around = [28, 8] },
    { faction = "visitors", kind = "medic", around = [27, 12], name = "Wen" },
    { faction = "visitors", kind = "rod", count = 20, at = [30, 6] },
    { faction = "visitors", kind = "ice", count = 100, at = [21, 14] },
]
order = [
    { do = "stockpile", area = [6, 12, 10, 13] },
    { do = "craft", at = [6, 7], recipe = "oxygen", keep = 10 },
    { do = "prioritise", who = "Doc", work = "craft", priority = 0 },
    { faction = "visitors", do = "stockpile", area = [30, 12, 34, 13] },
    { faction = "visitors", do = "craft", at = [32, 7], recipe = "oxygen", keep = 10 },
    { faction = "visitors", do = "prioritise", who = "Wen", work = "craft", priority = 0 },
]
'''
)";
