from lexsem.cli import main

main()
