from ssr_panel.cli import main

main()
