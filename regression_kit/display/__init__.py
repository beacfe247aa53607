"""How numbers, tables, fonts and widgets reach the screen. It knows no lesson."""
