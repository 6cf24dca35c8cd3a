"""The dialogs of the Extras, built once from the parts that each game's `WidgetFactory` supplies."""
