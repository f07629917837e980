#include <croft/core/error.hpp>
#include <croft/core/text.hpp>

#include <stdexcept>

namespace croft {

std::string Error::text() const {
    if (file.empty()) {
        return cause;
    }
    return line > 0 ? concat(printable(file), ":", line, ": ", cause) : concat(printable(file), ": ", cause);
}

void fail_requirement(const char* rule) {
    throw std::logic_error(rule);
}

} // namespace croft
