#include <croft/cli/cli.hpp>
#include <croft/rules/rules.hpp>

int main(int argc, char** argv) {
    return croft::run_cli(argc, argv, croft::builtin_rules());
}
