"""`retro-minefield convert-picture`."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from retro_minefield.commands.arguments import Parser, one_line, write_output
from retro_minefield.formats import ilbm
from retro_minefield.formats.bmfont import png_bytes
from retro_minefield.formats.files import naming, read_file
from retro_minefield.formats.volume import DiskNode


def main(arguments: Sequence[str]) -> int:
    parser = Parser("retro-minefield convert-picture", "Convert an IFF ILBM picture of 1 to 8 planes to PNG.")
    parser.add_argument("picture", type=Path, metavar="PICTURE", help="the ILBM file")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FILE.png", help="the file to write")
    options = parser.parse_args(arguments)
    if DiskNode(options.picture).identity == DiskNode(options.output).identity:
        parser.error("the output would overwrite the picture; give another name")
    return parser.run(lambda: _convert(parser, options))


def _convert(parser: Parser, options: Namespace) -> int:
    with naming(options.picture):
        data = read_file(options.picture, ilbm.MAX_BYTES)
        picture = ilbm.read_ilbm(data, lambda warning: parser.complain(f"{options.picture}: {warning}"))
    write_output(options.output, png_bytes(picture))
    print(one_line(f"{options.picture} -> {options.output} ({picture.width}x{picture.height})"))
    return 0
