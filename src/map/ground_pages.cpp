#include <croft/map/detail/ground_pages.hpp>

#include <unordered_set>

namespace croft::detail {
namespace {

std::unordered_set<const GroundPage*> distinct(std::span<const std::shared_ptr<GroundPage>> pages) {
    std::unordered_set<const GroundPage*> found;
    for (const auto& page : pages) {
        found.insert(page.get());
    }
    return found;
}

} // namespace

GroundPages::GroundPages(Size size)
    : size_(size), across_(in_districts(size).width + 2), per_level_(across_ * (in_districts(size).height + 2)),
      origin_(-size.lowest * per_level_ + across_ + 1),
      pages_(per_level_ * size.levels(), std::make_shared<GroundPage>()) {}

void GroundPages::set(Cell cell, GroundId id) {
    std::shared_ptr<GroundPage>& page = pages_[place(cell)];
    if (page.use_count() > 1) {
        page = std::make_shared<GroundPage>(*page);
    } else {
        // Another thread may have only just let go of it. Reading the count does not order that thread's reads before
        // this write, but dropping a reference does.
        auto(page).reset();
    }
    page->ids[in_district(cell)] = id;
    page->uniform = false;
}

void GroundPages::fill(GroundId id) {
    Uniform known;
    in_districts(size_).area().each([&](Cell district) {
        set_uniform({district.x * district_side, district.y * district_side, district.z}, id, known);
    });
}

void GroundPages::fill(const std::function<void(Cell, std::span<GroundId>)>& fill_row) {
    Uniform known;
    const std::size_t width = size_.width;
    std::vector<GroundId> band(width * std::min(district_side, size_.height));
    for (int z = size_.lowest; z <= size_.highest; ++z) {
        for (int top = 0; top < size_.height; top += district_side) {
            for (int y = top; y < std::min(top + district_side, size_.height); ++y) {
                fill_row({0, y, z}, std::span(band).subspan((y - top) * width, width));
            }
            for (int left = 0; left < size_.width; left += district_side) {
                set_district({left, top, z}, band, known);
            }
        }
    }
}

void GroundPages::set_uniform(Cell corner, GroundId id, Uniform& known) {
    const Area area = district_area(corner).clipped(size_.area());
    std::shared_ptr<GroundPage>& page = known[{id, area.width(), area.height()}];
    if (!page) {
        page = std::make_shared<GroundPage>();
        page->uniform = true;
        area.each([&](Cell cell) { page->ids[in_district(cell)] = id; });
    }
    pages_[place(corner)] = page;
}

/// `band` has the district's rows, across the whole map.
void GroundPages::set_district(Cell corner, std::span<const GroundId> band, Uniform& known) {
    const Area area = district_area(corner).clipped(size_.area());
    const auto row = [&](int y) {
        return band.subspan(static_cast<std::size_t>(y) * size_.width + corner.x, area.width());
    };
    const GroundId first = row(0).front();
    bool uniform = true;
    for (int y = 0; uniform && y < area.height(); ++y) {
        uniform = std::ranges::count(row(y), first) == area.width();
    }
    if (uniform) {
        set_uniform(corner, first, known);
        return;
    }
    auto page = std::make_shared<GroundPage>();
    for (int y = 0; y < area.height(); ++y) {
        std::ranges::copy(row(y), &page->ids[in_district({0, y})]);
    }
    pages_[place(corner)] = std::move(page);
}

void GroundPages::mark_used(std::vector<bool>& used) const {
    for (const GroundPage* page : distinct(pages_)) {
        for (const GroundId id : page->ids) {
            used[id] = true;
        }
    }
}

std::size_t GroundPages::bytes() const {
    return pages_.size() * sizeof(std::shared_ptr<GroundPage>) + distinct(pages_).size() * sizeof(GroundPage);
}

} // namespace croft::detail
