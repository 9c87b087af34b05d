#pragma once

#include "build.hpp"

#include <baton/app/parameters.hpp>

namespace baton::tools {

/// Binds a build's sliders to parameters, which makes them flags, controls and settings.
class Sliders {
public:
    /// The sliders will come after the parameters that are there now.
    explicit Sliders(Parameters& parameters)
        : parameters_(&parameters), first_(parameters.all().size()) {}

    /// Replaces the last build's sliders, and keeps the values that the user chose. A value outside
    /// its slider's range is refused only if `strict`.
    void declare(const Build& build, bool strict);
    /// Sends changed values to the build, and returns whether there were any.
    bool update(Queue& queue, Build& build);
    /// The value of the slider named `steps`, or 1.
    int steps() const;

private:
    struct Binding {
        Index number; ///< Its index in `Build::sliders`.
        std::optional<Uint32> sent;
    };

    Parameters* parameters_;
    Index first_;
    std::vector<Binding> bindings_; ///< In the order of their parameters.
};

} // namespace baton::tools
