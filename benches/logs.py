"""A game as each build logs it.

The texts are templates, with `{name}`, `{realtime}`, `{start}`, `{end}` and the dates left open.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from games import Game

Fields = dict[str, object]

CONDUCTS = (
    "foodless vegan vegetarian atheist weaponless pacifist illiterate polyless polyselfless wishless "
    "artiwishless genocideless"
).split()
ACHIEVEMENTS = (
    "obtained_the_bell_of_opening entered_gehennom obtained_the_candelabrum_of_invocation "
    "obtained_the_book_of_the_dead performed_the_invocation_ritual obtained_the_amulet_of_yendor "
    "entered_elemental_planes entered_astral_plane ascended obtained_the_luckstone_from_the_mines "
    "obtained_the_sokoban_prize defeated_medusa"
).split()
RACES = {"dwarven": "Dwa", "orcish": "Orc", "gnomish": "Gno", "human": "Hum", "elven": "Elf"}


def standard(game: Game, version: str) -> Fields:
    won, died = game.ending == "ascended", game.ending == "died"
    gender, align = game.hero.gender[:3].title(), game.hero.align[:3].title()
    return {
        "version": version,
        "points": game.points,
        "deathdnum": 7 if won else 0,
        "deathlev": -5 if won else game.depth,
        "maxlvl": game.depth,
        "hp": 0 if died else game.maxhp,
        "maxhp": game.maxhp,
        "deaths": int(died),
        "deathdate": "{deathdate}",
        "birthdate": "{birthdate}",
        "uid": 5,
        "role": game.hero.role[:3],
        "race": RACES[game.hero.race],
        "gender": gender,
        "align": align,
        "name": "{name}",
        "death": game.death,
        **({"while": game.helpless} if game.helpless else {}),
        "conduct": hex(game.conduct),
        "turns": game.turns,
        "achieve": hex(game.achieve),
        "realtime": "{realtime}",
        "starttime": "{start}",
        "endtime": "{end}",
        "gender0": gender,
        "align0": align,
        "flags": "0x4",
    }


def after(fields: Fields, key: str, more: Fields) -> Fields:
    pairs = list(fields.items())
    place = list(fields).index(key) + 1
    return dict(pairs[:place] + list(more.items()) + pairs[place:])


def names(game: Game) -> Fields:
    def of(all_names: list[str], bits: int) -> str:
        return ",".join(name for bit, name in enumerate(all_names) if bits >> bit & 1)

    return {"achieveX": of(ACHIEVEMENTS, game.achieve), "conductX": of(CONDUCTS, game.conduct)}


def counters(game: Game) -> Fields:
    return {"gold": game.gold, "wish_cnt": 0, "arti_wish_cnt": 0}


def place(game: Game, version: str) -> Fields:
    """The standard fields, with the names of the last branch and level."""
    won = game.ending == "ascended"
    branch: Fields = {"deathdname": "The Elemental Planes" if won else "The Dungeons of Doom"}
    fields = after(standard(game, version), "deathdnum", branch)
    return after(fields, "maxlvl", {"dlev_name": "astral" if won else ""})


def progress(game: Game) -> Fields:
    return {"xplevel": level(game), "exp": game.experience, "mode": "normal", "gold": game.gold}


def nethack_5(game: Game, version: str = "5.0.0") -> Fields:
    return after(standard(game, version), "achieve", names(game)) | counters(game) | {"bones": 0, "rerolls": 0}


def tnnt(game: Game) -> Fields:
    rng = random.Random(game.turns)
    earned = [rng.getrandbits(min(game.turns // 300, 64)) & rng.getrandbits(64) for _ in range(6)]
    trophies: Fields = {f"tnntachieve{index}": hex(bits) for index, bits in enumerate(earned)}
    server: Fields = {"server": f"{['us', 'eu', 'au'][game.maxhp % 3]}.nethack.example"}
    return server | standard(game, "3.6.7") | trophies


def evilhack(game: Game) -> Fields:
    fields = after(standard(game, "0.9.3"), "align0", {"race0": RACES[game.hero.race]})
    slain: Fields = {"killed_uniques": "", "killed_nazgul": 0, "killed_erinyes": 0, "killed_archangels": 0}
    return fields | counters(game) | slain | names(game)


def unnethack(game: Game) -> Fields:
    fields = after(place(game, "UNH-6.0.15"), "achieve", {"event": 0, "carried": 0, **names(game)})
    return fields | {"elbereths": game.turns // 500} | progress(game) | {"wish_cnt": 0, "bones": 0}


def slashem(game: Game) -> Fields:
    return after(place(game, "0.0.8"), "achieve", {"event": 0, "carried": 0}) | progress(game)


def dnethack(game: Game) -> Fields:
    return after(standard(game, "DNH-3.23.0"), "achieve", {"dnetachieve": "0x0", "achieveX": ""})


class Shape(NamedTuple):
    fields: Callable[[Game], Fields]
    separator: str = "\t"
    # The depths that a win can have.
    sanctum: range = range(45, 54)


SHAPES = {
    "3.6": Shape(lambda game: standard(game, "3.6.7")),
    "5.0": Shape(nethack_5),
    "tnnt": Shape(tnnt),
    "evilhack": Shape(evilhack, sanctum=range(41, 50)),
    "xnethack": Shape(lambda game: nethack_5(game, "9.1.0") | {"polyinit": "none"}, sanctum=range(35, 40)),
    "unnethack": Shape(unnethack, sanctum=range(40, 45)),
    "slashem": Shape(slashem, ":", range(59, 64)),
    "dnethack": Shape(dnethack, ":", range(45, 50)),
}


def line(game: Game, shape: Shape) -> str:
    return shape.separator.join(f"{key}={value}" for key, value in shape.fields(game).items()) + "\n"


def level(game: Game) -> int:
    """Up to level 10, each takes twice the experience of the one before."""
    experience = game.experience
    return max((experience // 10).bit_length(), 1) if experience < 10_000 else 10 + (experience // 10_000).bit_length()


INVENTORY = """\
 Weapons
  a - a blessed +1 long sword (weapon in hand)
  b - 7 uncursed +0 daggers (in quiver)
 Armor
  c - an uncursed +3 small shield (being worn)
  d - an uncursed +0 dwarvish iron helm (being worn)
  e - a cursed -1 pair of iron shoes
 Comestibles
  f - 2 uncursed food rations
  g - an uncursed lizard corpse
  h - 3 uncursed tins of spinach
 Scrolls
  i - a blessed scroll of identify
  j - 2 uncursed scrolls of teleportation
 Potions
  k - 2 uncursed potions of extra healing
  l - a cursed potion of gain level
 Rings
  m - an uncursed ring of warning
 Wands
  n - a wand of digging (0:4)
 Tools
  o - an uncursed oil lamp
  p - an uncursed pick-axe
 Gems/Stones
  q - 2 uncursed worthless pieces of blue glass
  r - an uncursed garnet stone
"""
TRAITS = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
GOODBYES = {"Knight": "Fare thee well", "Samurai": "Sayonara", "Tourist": "Aloha", "Valkyrie": "Farvel"}


def dumplog(game: Game, padding: int) -> str:
    """The 3.6 dumplog of a death, with `padding` more bytes of messages."""
    role, race, gender, align = game.hero
    message = " You hear the footsteps of a guard on patrol, and someone counting money.\n"
    return "".join(
        [
            "Unix NetHack Version 3.6.7 - last build Wed Feb 15 12:00:00 2023.\n\n",
            "Game began {began}, ended {ended}.\n\n",
            f"{{name}}, {align} {gender} {race} {role}\n\n",
            f"{'|' + '.' * 12 + '|':>40}{'#' * 9:>36}\n" * 21,
            f"{{name}} the {role}     St:16 Dx:16 Co:16 In:16 Wi:16 Ch:16  {align.title()}\n",
            f"Dlvl:{game.depth} $:{game.gold} HP:0({game.maxhp}) Pw:9(9) AC:4 Xp:{level(game)}/{game.experience}\n\n",
            "Latest messages:\n" + message * (49 + padding // len(message)) + " You die...\n\n",
            "Inventory:\n" + (f" Coins\n  $ - {game.gold} gold pieces\n" if game.gold else "") + INVENTORY,
            f"\n{{name}} the {role}'s attributes:\n\nBackground:\n",
            f" You entered the dungeon {game.turns} turns ago.\n",
            f" You had {game.experience} experience points.\n\nFinal Characteristics:\n",
            *(f" Your {trait} was 16 (limit:18).\n" for trait in TRAITS),
            "\nFinal Attributes:\n You are dead.\n\nVanquished creatures:\n",
            *(f"{count:3} {species.name}s\n" for species, count in reversed(game.kills)),
            f"\n{sum(count for _, count in game.kills)} creatures vanquished.\n\n" if game.kills[1:] else "\n",
            f"The Dungeons of Doom: levels 1 to {game.depth}\n" if game.depth > 1 else "The Dungeons of Doom:\n",
            *(f"   Level {depth}:\n      A fountain.\n" for depth in range(1, game.depth)),
            f"   Level {game.depth}: <- You were here.\n\n",
            f"{GOODBYES.get(role, 'Goodbye')} {{name}} the {role}...\n\n",
            f"You died in The Dungeons of Doom on dungeon level {game.depth} with {game.points} points,\n",
            f"and {game.gold} pieces of gold, after {game.turns} moves.\n",
            f"You were level {level(game)} with a maximum of {game.maxhp} hit points when you died.\n",
        ]
    )
