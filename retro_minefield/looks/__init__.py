"""The two widget toolkits, side by side. Each gives the widgets of `screen/` the look of one system."""
