from ssr_panel.cli import program

program()
