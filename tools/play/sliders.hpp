#pragma once

#include "play/build.hpp"

#include <baton/app/parameters.hpp>

namespace baton::tools {

/// Ties a build's sliders to parameters, which makes them flags, controls and settings.
class Sliders {
public:
    /// The sliders will come after the parameters that are there now.
    explicit Sliders(Parameters& parameters)
        : parameters_(&parameters), first_(parameters.all().size()) {}

    /// Replaces those of the last build. A value that the user chose stays; unless `strict`, even
    /// if the slider no longer reaches it.
    void declare(const Build& build, bool strict);
    /// Passes on what has changed, and says whether anything has.
    bool update(Queue& queue, Build& build);
    /// The value of the slider named `steps`, or 1.
    int steps() const;

private:
    struct Tie {
        Index number; ///< In the build's list.
        std::optional<Uint32> sent;
    };

    Parameters* parameters_;
    Index first_;
    std::vector<Tie> ties_; ///< In the order of their parameters.
};

} // namespace baton::tools
