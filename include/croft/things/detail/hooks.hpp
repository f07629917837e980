// The callbacks that things call as they change, in tables by kind.
#pragma once

#include <croft/things/hook_use.hpp>
#include <croft/things/pool.hpp>

#include <memory>
#include <span>

namespace croft::detail {

template <class Hook>
class HooksByKind {
public:
    explicit HooksByKind(std::size_t kinds) : by_kind_(kinds) {}

    /// In the order of adding.
    std::span<Hook* const> of(KindId kind) const { return by_kind_[kind.index]; }
    /// It must outlive this.
    void add(Hook& hook, std::span<const KindId> kinds) {
        for (const KindId kind : kinds) {
            by_kind_[kind.index].push_back(&hook);
        }
    }
    void keep(Hook hook, std::span<const KindId> kinds)
        requires std::movable<Hook>
    {
        add(*kept_.emplace_back(std::make_unique<Hook>(std::move(hook))), kinds);
    }

private:
    std::vector<std::vector<Hook*>> by_kind_;
    std::vector<std::unique_ptr<Hook>> kept_;
};

class Hooks {
public:
    using DropRule = std::function<void(ThingId, std::vector<Amount>&)>;
    using Products = std::function<std::function<void(ThingId)>(ThingId)>;
    using Steering = std::function<Cell(KindId, Cell)>;

    explicit Hooks(const Content& content) : content_(content) {}

    /// Gives the kinds that a new hook is for, and notes whether it keeps work out of lanes.
    std::vector<KindId> admit(const HookUse& use) {
        std::vector<KindId> kinds;
        bool lanes_may_call = false;
        for (std::size_t kind = 0; kind < kind_count(); ++kind) {
            if (!use.kinds || use.kinds(KindId::at(kind))) {
                kinds.push_back(KindId::at(kind));
                lanes_may_call = lanes_may_call || content_[kinds.back()].form != Form::creature;
            }
        }
        if (lanes_may_call && use.scope == Scope::serial) {
            forbid_lanes(use.name.empty() ? "a hook without a name" : use.name);
        }
        return kinds;
    }
    void forbid_lanes(std::string culprit) { serial_.push_back(std::move(culprit)); }
    std::span<const std::string> serial() const { return serial_; }

private:
    std::size_t kind_count() const { return content_.kinds().size(); }

    const Content& content_;
    std::vector<std::string> serial_;

public:
    HooksByKind<Watcher> watchers{kind_count()};
    HooksByKind<Watcher> ending_watchers{kind_count()}; ///< with all of the above
    HooksByKind<DropRule> drop_rules{kind_count()};
    HooksByKind<Products> products{kind_count()};
    HooksByKind<Steering> steering{kind_count()};
};

} // namespace croft::detail
