// What a watcher or another hook of things is for, and where it may run.
#pragma once

#include <croft/content/content.hpp>
#include <croft/core/lanes.hpp>

#include <functional>
#include <string>

namespace croft {

struct HookUse {
    /// For reports, such as its rule's.
    std::string name{};
    /// A serial hook keeps all work out of lanes, as any action might call it, unless it is for creatures only.
    Scope scope = Scope::serial;
    /// Whether it is called for things of a kind. It is asked once about each. If not given, it is called for all.
    std::function<bool(KindId)> kinds{};
};

} // namespace croft
