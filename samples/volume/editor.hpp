#pragma once

#include "transfer.hpp"

#include <optional>

namespace volume {

/// A graph of opacity against value, whose stops the mouse moves, adds and removes.
class Editor {
public:
    /// For `Frame::ui`. Gives the function's new text if the user changed it.
    std::optional<std::string> draw(Transfer transfer);

private:
    bool graph(Transfer& transfer);

    baton::Index chosen_ = 0;
    bool dragging_ = false;
};

} // namespace volume
