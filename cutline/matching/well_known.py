"""Golfers whom people name by a surname alone, for when no history says who the best are."""

from collections.abc import Iterable
from math import inf

from cutline.matching.name import parsed

_MEN = """
Ludvig Aberg, Akshay Bhatia, Keegan Bradley, Sam Burns, Patrick Cantlay, Wyndham Clark,
Corey Conners, Jason Day, Bryson DeChambeau, Harris English, Tony Finau, Matt Fitzpatrick,
Tommy Fleetwood, Rickie Fowler, Sergio Garcia, Ben Griffin, Brian Harman, Tyrrell Hatton,
Russell Henley, Nicolai Hojgaard, Rasmus Hojgaard, Max Homa, Billy Horschel, Viktor Hovland,
Dustin Johnson, Si Woo Kim, Brooks Koepka, Min Woo Lee, Shane Lowry, Robert MacIntyre,
Hideki Matsuyama, Rory McIlroy, Phil Mickelson, Collin Morikawa, Joaquin Niemann, Alex Noren,
Jon Rahm, Aaron Rai, Patrick Reed, Justin Rose, Xander Schauffele, Scottie Scheffler, Adam Scott,
Cameron Smith, Jordan Spieth, Sepp Straka, Nick Taylor, Sahith Theegala, Justin Thomas,
Bubba Watson, Tiger Woods, Cameron Young, Will Zalatoris
"""
_WOMEN = """
Celine Boutier, Ayaka Furue, Hannah Green, Georgia Hall, Nasa Hataoka, Brooke Henderson,
Charley Hull, Ariya Jutanugarn, Hyo Joo Kim, Jin Young Ko, Lydia Ko, Nelly Korda, Minjee Lee,
Leona Maguire, Yuka Saso, Lexi Thompson, Lilia Vu, Miyu Yamashita, Ruoning Yin, Rose Zhang
"""


def well_known_beside(field: Iterable[str]) -> dict[str, float]:
    """As `TypedNames` takes the absent. A field with none of them, such as a club's, gets none."""
    playing, found = {parsed(name).letters for name in field}, dict[str, float]()
    for side in _MEN, _WOMEN:
        names = [name.strip() for name in side.split(",")]
        if any(parsed(name).letters in playing for name in names):
            found |= dict.fromkeys(names, inf)
    return found
