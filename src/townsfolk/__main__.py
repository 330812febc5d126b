from townsfolk.cli.app import main

main()
