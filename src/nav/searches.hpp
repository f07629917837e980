// A Router's working memory.
#pragma once

#include "cell_search.hpp"
#include "portal_search.hpp"
#include "smoother.hpp"

#include <croft/nav/router.hpp>

namespace croft {

struct Router::Searches {
    explicit Searches(const Navigator& navigator) : cells(navigator.map()), portals(navigator) {}

    CellSearch cells;
    PortalSearch portals;
    NarrowStrip narrow;
    WideStrip wide;
    Smoother smoother{narrow};
    Route route_to_measure;
};

} // namespace croft
