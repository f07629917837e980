#pragma once

#include "change_reactions.hpp"

#include <croft/world/setup.hpp>

#include <unordered_map>

namespace croft {

/// What the rules of one world have registered. Each list runs in the order of registering.
struct Registry {
    struct State {
        std::string name;
        std::shared_ptr<void> object;
        const void* type = nullptr;
        Visit visit;
        std::string rule;
    };
    struct Verb {
        OrderSchema schema;
        /// With every field at its default.
        SchemaRecord blank;
        std::vector<std::function<Result<>(const Command&)>> handlers;
        std::function<Preview(const Command&)> preview;
    };
    /// One rule's handler of an order, or its preview. They are joined into `verbs` once every rule is installed, when
    /// it is known which give way.
    struct VerbPart {
        const void* type = nullptr;
        bool gives_way = false;
        OrderSchema schema;
        std::function<Result<>(const Command&)> handler;
        std::function<Preview(const Command&)> preview;
    };

    /// Null once they all are.
    const Rule* installing = nullptr;
    std::map<std::string, std::vector<VerbPart>> verb_parts;

    Keys rules;
    std::map<std::string, int> versions;
    std::vector<std::pair<std::string, Migration>> migrations;
    Keys dropped;
    std::vector<State> states;
    /// The first state of each type. Rules look them up in their inner loops.
    std::unordered_map<const void*, void*> state_by_type;
    std::map<std::string, Verb, std::less<>> verbs;
    std::array<std::vector<std::pair<std::string, std::function<void()>>>, 2> systems;
    ChangeReactions on_change;
    std::vector<std::function<void(Map::Edit)>> on_edit;
    std::vector<std::function<std::string(ThingId)>> explain_thing;
    std::vector<std::function<std::string(Cell)>> explain_cell;
    std::vector<std::function<void(ThingId, std::vector<Detail>&)>> details;
    std::vector<std::function<void(std::vector<ActiveAlert>&)>> alerts;
    std::vector<std::pair<std::string, std::function<bool(ThingId)>>> worker_alerts;
    std::vector<std::function<KindId(ThingId)>> lacks;
    std::vector<std::function<std::optional<ChainLink>(KindId, Cell)>> sources;
    std::vector<std::function<PlaceSettings(Cell)>> settings;
    std::vector<std::function<std::string(std::string_view, std::string_view)>> locks;
    std::map<std::string, std::vector<std::function<std::vector<PageRow>()>>> pages;
    std::vector<std::function<void(std::vector<PageRow>&)>> questions;
    std::vector<std::function<void(Violations&)>> audits;
    std::vector<std::function<void(Lookout&)>> sense_checks;
    std::map<std::string, std::function<std::string()>> conditions;
    std::map<std::string, std::function<int()>> levels;
    std::vector<std::pair<std::string, std::function<bool(Cell)>>> marks;
    std::map<std::string, std::function<void(Cell, Sketch&)>> overlays;
    std::vector<std::function<void(ThingId, Sketch&)>> sketches;
    /// Each visits a thing's value, if it has one.
    std::vector<std::pair<std::string, std::function<void(ThingId, Visitor&)>>> components;
    std::map<std::string, std::function<std::vector<std::int64_t>()>> tallies;
};

/// `blank`, with the fields that a command gives.
SchemaRecord arguments_of(const Command& command, SchemaRecord blank);

} // namespace croft
