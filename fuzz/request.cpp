// What a client sends is decoded, looked at and read as orders, and nothing may come of that but a refusal.
#include "busy_world.hpp"

#include <croft/net/wire.hpp>
#include <croft/view/viewer.hpp>

using namespace croft;

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    write_first_input(encode(Request{Look{{{2, 2}, {30, 20}},
                                          30,
                                          {5, 1},
                                          Cell{9, 9},
                                          "nearest",
                                          R"({ do = "build", kind = "wall", area = [1, 1, 4, 4] })",
                                          1,
                                          9,
                                          true,
                                          4},
                                     {{1, R"({ do = "use", who = "p1", aim = [3, 3], kind = "tree" })"},
                                      {2, R"({ do = "send", who = ["#7"], to = [8, 8] })"}}}));
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::byte* bytes, std::size_t size) {
    static const auto world = busy_world();
    static ViewSource source(*world);
    std::ignore = decode_hello({bytes, size});
    const Request request = decode_request({bytes, size}).value_or(Request{});
    if (request.look) {
        Viewer viewer(source, Viewer::Line::remote);
        Update update;
        viewer.look(*request.look);
        viewer.update(Viewer::Depth::exact, update);
    }
    for (const auto& [number, text] : request.orders) {
        std::ignore = catch_bad_input([&] { return world->preview(world->read_order(parse_order(text))); });
    }
    return 0;
}
