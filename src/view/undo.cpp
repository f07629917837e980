#include <croft/view/gesture.hpp>
#include <croft/view/undo.hpp>

namespace croft {
namespace {

bool has_mark(const Scene& scene, const SeenCell& seen, const std::function<bool(const Presentation::Mark&)>& wanted) {
    const Keys& names = scene.welcome().marks;
    for (std::size_t bit = 0; bit < std::min<std::size_t>(names.size(), 32); ++bit) {
        if ((seen.marks >> bit & 1) != 0 && wanted(declared_for(scene.presentation().marks, names[bit]))) {
            return true;
        }
    }
    return false;
}

/// Null if the cell has none. The second is the cell that it came with.
std::pair<const SeenThing*, Cell> site_over(const Scene& scene, Cell cell) {
    std::pair<const SeenThing*, Cell> site;
    scene.each_over(Area::of(cell), [&](const SeenThing& thing, Cell came_with) {
        if (scene.content()[thing.kind].form == Form::site) {
            site = {&thing, came_with};
        }
    });
    return site;
}

bool has_work_for(const Scene& scene, Cell cell, const std::string& verb) {
    const Presentation& presentation = scene.presentation();
    const bool withdraws_sites = declared_for(presentation.tools, presentation.controls.stamp).undo == verb;
    return (withdraws_sites && site_over(scene, cell).first != nullptr) ||
           has_mark(scene, *scene.at(cell), [&](const Presentation::Mark& mark) { return mark.withdrawn_by == verb; });
}

bool is_begun(const Scene& scene, Cell cell) {
    const auto [site, came_with] = site_over(scene, cell);
    return (site != nullptr && std::ranges::contains(scene.things_at(came_with), site->id, &SeenThing::holder)) ||
           has_mark(scene, *scene.at(cell), &Presentation::Mark::begun);
}

} // namespace

void UndoList::remember(const Scene& scene, const std::string& verb, std::span<const Area> areas) {
    Given given{declared_for(scene.presentation().tools, verb).undo};
    if (given.undone_by.empty()) {
        return;
    }
    for (const Area area : areas) {
        area.clipped(scene.area()).each([&](Cell cell) {
            if (scene.at(cell) != nullptr && !has_work_for(scene, cell, given.undone_by)) {
                given.cells.push_back(cell);
            }
        });
    }
    if (given_.size() == most_kept) {
        given_.pop_front();
    }
    given_.push_back(std::move(given));
}

Keys UndoList::take_back(const Scene& scene) {
    if (given_.empty()) {
        return {};
    }
    Given given = std::move(given_.back());
    given_.pop_back();
    std::erase_if(given.cells, [&](Cell cell) { return scene.at(cell) != nullptr && is_begun(scene, cell); });
    Keys orders;
    if (const OrderForm* form = find_form(scene.welcome().forms, given.undone_by)) {
        for (const Area area : areas_of(std::move(given.cells))) {
            orders.push_back(Gesture{.area = area}.as_order(*form));
        }
    }
    return orders;
}

} // namespace croft
