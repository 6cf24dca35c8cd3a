"""The dialogs of the Extras. Each is built once, from the widgets that a game's `WidgetFactory` supplies."""
