# PyInstaller runs this file. The work is done in a module, where it is checked like all other code.
from pathlib import Path

from tools.app.recipe import build

build(Path(workpath))
