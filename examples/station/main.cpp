// `station` opens the game. `station play shift.toml`, `station run ...` and `station serve ...` work as croft's do.
#include "station.hpp"

#include <croft/cli/cli.hpp>

int main(int argc, char** argv) {
    return croft::run_cli(argc, argv, station_rules());
}
