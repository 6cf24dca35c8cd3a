"""`retro-minefield convert-picture`."""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from retro_minefield import pictures
from retro_minefield.commands.arguments import Parser, write_output
from retro_minefield.commands.converting import Run, expanded, write_into
from retro_minefield.formats.explorer import holds_others
from retro_minefield.formats.names import FreeNames, safe_name
from retro_minefield.formats.png import png_bytes
from retro_minefield.formats.volume import DiskNode
from retro_minefield.pictures.ilbm import is_picture

_EPILOG = "The exit status is 1 if any picture could not be converted. The others still are."


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield convert-picture", "Convert IFF ILBM and PBM pictures to PNG.", _EPILOG)
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="a picture, folder, ADF disk, zip or .lha")
    add("-o", "--output", required=True, metavar="PATH", help="the PNG file for one picture, or else a folder")
    add("--transparent", action="store_true", help="keep a brush's transparency")
    add("--aspect", action="store_true", help="double rows or columns, to give the pixels their shape")
    options = parser.parse_intermixed_args(arguments)
    typed, options.inputs = options.inputs, expanded(options.inputs)
    (first, *others), output = options.inputs, Path(options.output)
    was_a_pattern = typed != options.inputs and output.suffix.lower() != ".png"
    if others or was_a_pattern or holds_others(first) or output.is_dir() or options.output.endswith(("/", os.sep)):
        if output.suffix.lower() == ".png" and not output.is_dir():
            parser.error(f"there may be several pictures, so -o needs a folder, not {output}")
        return parser.run(lambda: _convert_all(parser, options, output))
    if DiskNode(first).identity == DiskNode(output).identity:
        parser.error("the output would overwrite the picture; give another name")
    return parser.run(lambda: _convert_one(parser, options, output))


def _convert_one(parser: Parser, options: Namespace, output: Path) -> int:
    with Run(parser) as run:
        (path,) = options.inputs
        image = pictures.open(path, transparent=options.transparent, aspect=options.aspect, report=run.report)
        write_output(output, png_bytes(image))
        run.say(f"{path} -> {output} ({image.width}x{image.height})")
    return 0


def _convert_all(parser: Parser, options: Namespace, folder: Path) -> int:
    names, wanted = FreeNames(), {"transparent": options.transparent, "aspect": options.aspect}
    with Run(parser) as run:
        for name, source, image in pictures.find(*options.inputs, **wanted, report=run.report, progress=run.show):
            while _is_an_original(path := folder / f"{names.take(safe_name(name) or 'picture')}.png"):
                pass
            try:
                write_into(folder, {path.name: png_bytes(image)})
                run.say(f"{source} -> {path} ({image.width}x{image.height})")
            except pictures.FormatError as error:
                run.report(pictures.Problem(source, str(error)))
    return run.status


def _is_an_original(path: Path) -> bool:
    """Names say nothing, so an IFF picture may well end in `.png`."""
    try:
        return is_picture(DiskNode(path).head())
    except pictures.FormatError:
        return False
