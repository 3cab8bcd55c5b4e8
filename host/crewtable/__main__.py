from crewtable.cli import main

main(prog_name="crewtable")
