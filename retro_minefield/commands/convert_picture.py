"""`retro-minefield convert-picture`, which converts the Amiga's IFF pictures to PNG.

With one picture, `-o` may name the PNG file. Otherwise `-o` names a folder, and each PNG is named after its picture.
"""

import os
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from retro_minefield import pictures
from retro_minefield.archives.explorer import is_folder_or_container
from retro_minefield.archives.nodes import FileSystemNode
from retro_minefield.commands.arguments import Parser, write_output
from retro_minefield.commands.converting import ConversionRun, expand_wildcards, write_into
from retro_minefield.files.names import UniqueNames, safe_name
from retro_minefield.files.png import png_bytes
from retro_minefield.pictures.iff import is_picture

_EPILOG = "The exit status is 1 if any picture could not be converted. The others still are."


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    parser = _make_parser()
    options = parser.parse_intermixed_args(arguments)
    inputs = expand_wildcards(options.inputs)
    output = Path(options.output)

    if _is_output_a_folder(options, inputs):
        if _has_png_suffix(output) and not output.is_dir():
            parser.error(f"there may be several pictures, so -o needs a folder, not {output}")
        return parser.run(lambda: _convert_into_folder(parser, options, inputs, output))

    if FileSystemNode(inputs[0]).identity == FileSystemNode(output).identity:
        parser.error("the output would overwrite the picture; give another name")
    return parser.run(lambda: _convert_to_file(parser, options, inputs[0], output))


def _make_parser() -> Parser:
    parser = Parser("retro-minefield convert-picture", "Convert IFF ILBM, PBM and ACBM pictures to PNG.", _EPILOG)
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a picture, folder, ADF or HDF disk, zip or .lha",
    )
    # The output stays a string, because a Path would lose the final slash that marks a folder.
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="PATH",
        help="the PNG file for one picture, or else a folder",
    )
    parser.add_argument("--transparent", action="store_true", help="keep a brush's transparency")
    parser.add_argument("--aspect", action="store_true", help="double rows or columns, to give the pixels their shape")
    return parser


def _has_png_suffix(path: Path) -> bool:
    return path.suffix.lower() == ".png"


def _is_output_a_folder(options: Namespace, inputs: list[Path]) -> bool:
    """Return whether `-o` must be a folder. `inputs` is the user's inputs with their wildcards expanded."""
    output = Path(options.output)
    if len(inputs) > 1 or is_folder_or_container(inputs[0]):
        return True
    if output.is_dir() or options.output.endswith(("/", os.sep)):
        return True
    # A wildcard that happens to match only one picture still means a folder, unless the output is plainly a PNG file.
    had_wildcard = inputs != options.inputs
    return had_wildcard and not _has_png_suffix(output)


def _convert_to_file(parser: Parser, options: Namespace, path: Path, output: Path) -> int:
    """Convert one picture, and return the exit status. A failure raises an error, which the parser reports."""
    with ConversionRun(parser) as run:
        image = pictures.open(path, transparent=options.transparent, aspect=options.aspect, report=run.report)
        write_output(output, png_bytes(image))
        run.say(f"{path} -> {output} ({image.width}x{image.height})")
    return 0


def _convert_into_folder(parser: Parser, options: Namespace, inputs: list[Path], folder: Path) -> int:
    """Convert every picture in the inputs, and return the exit status. A failure does not stop the other pictures."""
    free_stems = UniqueNames()
    with ConversionRun(parser) as run:
        found = pictures.find(
            *inputs,
            transparent=options.transparent,
            aspect=options.aspect,
            report=run.report,
            progress=run.show,
        )
        for name, source, image in found:
            path = _choose_output_path(folder, name, free_stems)
            try:
                write_into(folder, {path.name: png_bytes(image)})
                run.say(f"{source} -> {path} ({image.width}x{image.height})")
            except pictures.FormatError as error:
                run.report(pictures.Problem(source, str(error)))
    return run.status


def _choose_output_path(folder: Path, picture_name: str, free_stems: UniqueNames) -> Path:
    """Return a path for a picture's PNG that this run has not used yet, and at which there is no IFF picture.

    A file's name says nothing about its format, so one of the user's IFF pictures may well end in `.png`.
    """
    wanted_stem = safe_name(picture_name) or "picture"
    while True:
        path = folder / f"{free_stems.take(wanted_stem)}.png"
        if not _is_iff_picture(path):
            return path


def _is_iff_picture(path: Path) -> bool:
    try:
        return is_picture(FileSystemNode(path).head())
    except pictures.FormatError:
        return False
