// The only file that sees the argument parser.
#include "commands.hpp"

#include <croft/cli/cli.hpp>
#include <croft/net/client.hpp>
#include <croft/net/server.hpp>
#include <croft/ui/starts.hpp>

#include <CLI/CLI.hpp>

#include <format>
#include <iostream>

namespace croft {
namespace {

std::string footer_for(const Rules& rules, const Presentation::Game& game) {
    std::string text = "Examples:\n"
                       "  croft run --ticks 40 --png map.png --overlay claims,paths\n"
                       "  croft run my_scenario.toml --audit --json --dump things.jsonl\n"
                       "  croft run --ticks 24000 --save home.croft\n"
                       "  croft why home.croft 4,6\n"
                       "  croft serve --save shared.croft --listen 0.0.0.0\n"
                       "  croft join --invite-file invite.txt --name Ann\n"
                       "  croft path arena.map --scen arena.map.scen\n"
                       "  croft check my_scenario.toml\n";
    const std::vector<BuiltInScenario> scenarios = scenarios_for(rules);
    if (!scenarios.empty()) {
        text += "\nBuilt-in scenarios:\n";
    }
    for (const BuiltInScenario& scenario : scenarios) {
        text += std::format("  {:15}{}\n", scenario.name, scenario.summary());
    }
    const auto or_new = [&](const std::string& declared) {
        return std::ranges::contains(scenarios, declared, &BuiltInScenario::name) ? declared : "a new " + game.group;
    };
    text += concat("\nWith no WORLD, run takes ", or_new(game.run), ", and serve takes ", or_new(game.serve), ".\n");
    return text + "\nExit status: 0 fine; 1 nonsense, or a failed audit, expectation, comparison, write or "
                  "connection;\n2 bad input.";
}

/// In decimal only: the parser's own numbers would read 010 as eight.
void add_number(CLI::App& command, const std::string& name, std::int64_t low, std::int64_t high,
                const std::string& help, const std::function<void(std::int64_t)>& take) {
    const auto read = [=](const std::string& given) {
        const auto number = whole_number(given);
        if (!number || std::cmp_less(*number, low) || std::cmp_greater(*number, high)) {
            throw BadInput(
                {concat(name, " must be a whole number from ", low, " to ", high, ", not ", in_quotes(given))});
        }
        take(static_cast<std::int64_t>(*number));
    };
    command.add_option_function<std::string>(name, read, help)->type_name("N");
}

void add_output(CLI::App& command, const std::string& name, std::string& path, const std::string& help) {
    const auto named = [](const std::string& given) { return given.empty() ? "it needs the name of a file" : ""; };
    command.add_option(name, path, help)->type_name("FILE")->check(named);
}

void add_results(CLI::App& command, RunOptions& options) {
    add_number(command, "--threads", 1, Threads::max_count,
               "The result is the same on any number (default: every core)",
               [&](std::int64_t threads) { options.scenario.threads = static_cast<int>(threads); });
    command.add_flag("--json", options.json, "Print the result as one JSON object");
    add_output(command, "--dump", options.dump, "Write a line of JSON for each thing, with what it is doing and why");
}

CLI::App* add_replay(CLI::App& app, RunOptions& options) {
    CLI::App& replay = *app.add_subcommand("replay", "Simulate a saved world's history again, checking its hashes");
    replay.add_option("FILE", options.world, "A .croft file")->type_name("")->required();
    add_number(replay, "--to,--ticks", 0, INT64_MAX, "The tick to stop at (default: the last)",
               [&](Tick tick) { options.ticks = tick; });
    add_results(replay, options);
    return &replay;
}

CLI::App* add_why(CLI::App& app, WhyOptions& options) {
    CLI::App& why = *app.add_subcommand("why", "Say what a pawn, an item or an order is doing or waiting for");
    why.add_option("WORLD", options.world, "A .croft file or a scenario")->type_name("")->required();
    why.add_option("NAME_OR_ID", options.subject, "A name, an id from a dump, or a cell as X,Y")
        ->type_name("")
        ->required();
    add_number(why, "--ticks", 0, max_ticks, "Run this long first (default: 0, or a scenario's length)",
               [&](Tick ticks) { options.ticks = ticks; });
    return &why;
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
    CLI::App& run = *app.add_subcommand("run", "Simulate a scenario or a saved world, with no window");
    run.add_option("WORLD", options.world, "A built-in scenario, a scenario file or a .croft file")->type_name("");
    add_number(run, "--ticks", 0, max_ticks, "How much longer, at 20 ticks a second (default: the scenario's)",
               [&](Tick ticks) { options.ticks = ticks; });
    add_number(run, "--seed", 0, INT64_MAX, "In place of the scenario's seed",
               [&](std::int64_t seed) { options.scenario.seed = seed; });
    add_results(run, options);
    run.add_flag("--audit", options.audit, "Work out every index, zone, claim and total afresh each tick");
    run.add_flag("--sense", options.sense, "Report nonsense, such as a pawn that starves beside food");
    add_output(run, "--save", options.save, "Keep the world in a .croft file, as it runs and at the end");
    run.add_flag("--force", options.force, "Let --save replace a file that the run did not start from")
        ->needs("--save");
    run.add_option("--set", options.scenario.settings,
                   "Override a value of the scenario or its content, such as thing.tree.health=20")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_output(run, "--csv", options.csv, "Write the counts, stocks and jobs over time");
    add_number(run, "--csv-every", 1, max_ticks, "The ticks between its rows (default: 1000)",
               [&](Tick ticks) { options.csv_every = ticks; });
    add_output(run, "--png", options.png, "Draw the map as it is at the end");
    run.add_option("--overlay", options.overlays, "Draw any of zones,claims,paths over it")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("LIST")
        ->needs("--png");
    return &run;
}

CLI::App* add_serve(CLI::App& app, ServeOptions& options) {
    CLI::App& serve = *app.add_subcommand("serve", "Host a world for other players");
    serve.add_option("WORLD", options.world, "What to start from, if the file to save in is new")->type_name("");
    add_output(serve, "--save", options.save, "The .croft file to keep it in, and to resume if it exists");
    serve.get_option("--save")->required();
    options.port = ServerOptions::usual_port;
    add_number(serve, "--port", 0, 65535, concat("0 picks a free one (default: ", options.port, ")"),
               [&](std::int64_t port) { options.port = static_cast<int>(port); });
    serve.add_option("--listen", options.listen, "0.0.0.0 lets other machines join (default: 127.0.0.1)")
        ->type_name("ADDRESS");
    serve.add_option("--advertise", options.advertise, "Where the invite sends players")->type_name("HOST:PORT");
    add_output(serve, "--invite-file", options.invite_file, "Write the invite here, and do not print it");
    add_number(serve, "--threads", 1, Threads::max_count, "For the simulation (default: every core)",
               [&](std::int64_t threads) { options.threads = static_cast<int>(threads); });
    return &serve;
}

CLI::App* add_join(CLI::App& app, JoinOptions& options) {
    CLI::App& join = *app.add_subcommand("join", "Join a server");
    // A line that is pasted whole comes as two words, of which the first is "invite:".
    const auto take_invite = [&](const Keys& words) {
        for (const std::string& word : words) {
            options.invite += word + " ";
        }
    };
    join.add_option_function<Keys>("INVITE", take_invite,
                                   "Other users can see an argument, so leave it out to be asked for it")
        ->type_name("");
    add_output(join, "--invite-file", options.invite_file, "Read the invite from here");
    join.get_option("--invite-file")->excludes("INVITE");
    join.add_option("--name", options.name, "What the other players see")->type_name("NAME");
    CLI::Option* headless =
        join.add_flag("--headless", options.headless, "With no window: give orders, watch, and report");
    add_number(join, "--ticks", 0, max_ticks, "How long to watch", [&](Tick ticks) { options.ticks = ticks; });
    add_output(join, "--orders", options.orders, "A file of [[order]]s, whose ticks count from joining");
    join.add_option("--view", options.view, "What to watch (default: the map, or 256 by 256 cells of it)")
        ->type_name("X0,Y0,X1,Y1");
    add_output(join, "--dump", options.dump, "Write a line of JSON for each thing in view");
    join.add_flag("--json", options.json, "Print the result as one JSON object");
    for (const char* name : {"--ticks", "--orders", "--view", "--dump", "--json"}) {
        join.get_option(name)->needs(headless);
    }
    return &join;
}

CLI::App* add_path(CLI::App& app, PathOptions& options) {
    CLI::App& path = *app.add_subcommand("path", "Answer a Moving AI query file");
    path.add_option("MAP", options.map, "A Moving AI .map file")->type_name("")->required();
    path.add_option("--scen", options.queries, "The queries")->type_name("FILE")->required();
    path.add_flag("--exact", options.exact, "Find the shortest paths, and not the ones that pawns take");
    path.add_flag("--json", options.json, "Print a line of JSON for each query, with every cell");
    add_output(path, "--png", options.png, "Draw the map, its zones and regions, and the paths");
    return &path;
}

struct Options {
    std::string world;
    std::string copy;
    RunOptions run;
    WhyOptions why;
    ServeOptions serve;
    JoinOptions join;
    PathOptions path;
    std::vector<std::string> files;
};

/// Gives what each command does.
std::map<const CLI::App*, std::function<int()>> add_commands(CLI::App& app, Options& options, const Rules& rules,
                                                             Console console) {
    CLI::App* play = app.add_subcommand("play", "Open the game, as croft does by itself");
    play->add_option("WORLD", options.world, "A scenario or a .croft file to go straight to")->type_name("");
    std::map<const CLI::App*, std::function<int()>> commands;
    commands[play] = [&, console] { return play_command(options.world, {}, rules, console); };
    commands[add_run(app, options.run)] = [&, console] { return run_command(options.run, rules, console); };
    commands[add_serve(app, options.serve)] = [&, console] { return serve_command(options.serve, rules, console); };
    commands[add_join(app, options.join)] = [&, console] {
        options.join.invite = read_invite(options.join, console);
        return options.join.headless ? join_command(options.join, console)
                                     : play_command("", options.join, rules, console);
    };
    commands[add_why(app, options.why)] = [&, console] { return why_command(options.why, rules, console); };
    commands[add_replay(app, options.run)] = [&, console] { return replay_command(options.run, rules, console); };
    CLI::App* backup = app.add_subcommand("backup", "Copy a saved world, whether or not it is open");
    backup->add_option("FILE", options.world, "A .croft file")->type_name("")->required();
    add_output(*backup, "COPY", options.copy, "Where to write the copy");
    backup->get_option("COPY")->type_name("")->required();
    commands[backup] = [&, console] { return backup_command(options.world, options.copy, console); };
    CLI::App* diff =
        app.add_subcommand("diff", "Name the first tick, thing and field in which two saved worlds differ");
    diff->add_option("FILES", options.files, "Two .croft files")->type_name("")->expected(2)->required();
    commands[diff] = [&, console] { return diff_command(options.files, rules, console); };
    CLI::App* check = app.add_subcommand("check", "Look for faults in scenario, content, .croft, .map and .scen files");
    check->add_option("FILE", options.files, "The files")->type_name("")->required();
    commands[check] = [&, console] { return check_command(options.files, rules, console); };
    commands[add_path(app, options.path)] = [&, console] { return path_command(options.path, console); };
    return commands;
}

int dispatch(std::vector<std::string> arguments, const Rules& rules, Console console) {
    const Presentation::Game game = or_throw(presentation_for(rules)).game;
    CLI::App app(game.tagline.empty() ? game.title : concat(game.title, ". ", game.tagline), "croft");
    app.set_version_flag("--version", concat("croft ", release()), "Print the version");
    app.require_subcommand(0, 1);
    Options options;
    const auto commands = add_commands(app, options, rules, console);
    app.footer([&] { return footer_for(rules, game); });
    app.get_formatter()->enable_footer_formatting(false);

    Keys names;
    std::ranges::transform(app.get_subcommands({}), std::back_inserter(names), &CLI::App::get_name);
    if (arguments.empty()) {
        arguments.emplace_back("play");
    }
    const auto is_invite = [](const std::string& argument) { return Invite::parse(argument).has_value(); };
    if (arguments[0] != "join" && std::ranges::any_of(arguments, is_invite)) {
        throw BadInput({"an invite is for croft join: run that, and paste it when asked"});
    }
    if (!arguments[0].starts_with('-') && !std::ranges::contains(names, arguments[0])) {
        throw BadInput({unknown_name("command", arguments[0], names)});
    }
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        return app.exit(request, console.out, console.err);
    } catch (const CLI::ParseError& error) {
        throw BadInput({concat(printable(error.what()), "; see croft --help")});
    }
    return commands.at(app.get_subcommands().empty() ? app.get_subcommand("play") : app.get_subcommands().front())();
}

/// A message may quote an argument, and an invite may have been given in the wrong place.
std::string without_invites(std::string_view message) {
    std::string safe;
    while (!message.empty()) {
        const std::string_view word = message.substr(0, message.find(' ', 1));
        if (Invite::may_be_in(word)) {
            safe += word.starts_with(' ') ? " (an invite)" : "(an invite)";
        } else {
            safe += word;
        }
        message.remove_prefix(word.size());
    }
    return safe;
}

int run_and_report(std::vector<std::string> arguments, const Rules& rules, Console console) {
    std::ostream& err = console.err;
    try {
        const int status = dispatch(std::move(arguments), rules, console);
        if (!console.out.flush()) {
            throw WriteFailure("the standard output", "it is full or closed");
        }
        return status;
    } catch (const BadInput& bad) {
        err << (bad.error().file.empty() ? "croft: " : "") << without_invites(bad.error().text()) << '\n';
        return exit_bad_input;
    } catch (const WriteFailure& failure) {
        err << without_invites(failure.what()) << '\n';
    } catch (const std::bad_alloc&) {
        err << "croft: there is not enough memory\n";
    } catch (const std::exception& fault) {
        err << "croft: a fault in the program: " << printable(fault.what()) << '\n';
    }
    return exit_failure;
}

} // namespace

int run_cli(std::vector<std::string> arguments, const Rules& rules, std::ostream& out, std::ostream& err) {
    return run_and_report(std::move(arguments), rules, {out, err});
}

int run_cli(int argc, char** argv, const Rules& rules) {
    std::vector<std::string> arguments;
    for (char* given : std::span(argv + std::min(argc, 1), argv + argc)) {
        // The process list shows these very bytes to every user of the machine.
        if (const std::string& argument = arguments.emplace_back(given); Invite::may_be_in(argument)) {
            std::fill_n(given, argument.size(), 'x');
        }
    }
    ProcessSettings process;
    return run_and_report(std::move(arguments), rules, {std::cout, std::cerr, &process});
}

} // namespace croft
