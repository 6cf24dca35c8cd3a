from retro_minefield.commands.main import main

if __name__ == "__main__":
    raise SystemExit(main())
