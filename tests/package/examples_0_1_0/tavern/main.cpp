// The whole of croft, with one more rule: `tavern play evening.toml`, `tavern serve ...`, `tavern run ...`.
#include "tavern.hpp"

#include <croft/cli/cli.hpp>
#include <croft/rules/rules.hpp>

int main(int argc, char** argv) {
    croft::Rules rules = croft::builtin_rules();
    rules.push_back(tavern_rule());
    return croft::run_cli(argc, argv, rules);
}

// `tavern why evening.toml Ann --ticks 330`
// Output:
// Ann, colonist at [6, 3] (id 1): waiting for its turn, to have a pint at [7, 2]
//   mood: 50
//   company: 1
