#pragma once

#include "transfer.hpp"

#include <optional>

namespace volume {

/// A graph of opacity against value, whose stops the mouse moves, adds and removes.
class Editor {
public:
    /// Call it within `Frame::ui`. Returns the transfer function as text, if the user changed it.
    std::optional<std::string> draw(Transfer transfer);

private:
    bool graph(Transfer& transfer);

    baton::Index selected_ = 0;
    bool dragging_ = false;
};

} // namespace volume
