// Applies filters to pictures in a device's memory.
#pragma once

#include <baton/algorithms/filters/filter.hpp>
#include <baton/algorithms/filters/raster.hpp>
#include <baton/compute/buffer.hpp>

namespace baton {

namespace filtering {

struct Workspace;

/// Whether filters can use pixels of type `T`, and write them if need be.
template <class T, bool written>
concept FilterPixel =
    (std::is_same_v<const T, const Rgba8> || std::is_same_v<const T, const Rgba16>) &&
    !(written && std::is_const_v<T>);

/// A reference to Rgba8 or Rgba16 pixels, valid for one call: a two-dimensional buffer, an image, a
/// mapping of either, or a `Span2`, which is not checked.
template <bool written> struct Operand {
    ImageView view;
    const Device* device = nullptr;
    std::string_view label = "span";

    template <FilterPixel<written> T> Operand(Span2<T> pixels) : view(pixels) {}
    template <class Owner>
        requires requires(Owner& owner) { owner.lend(); }
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): the constraint rules out copies
    Operand(Owner&& owner) : Operand(owner.lend(), 0) {}

private:
    template <FilterPixel<written> T>
    Operand(const detail::Linear<T>& from, int /*tag*/)
        : view(detail::ViewOf<Span2<T>>::make(from)), device(from.device), label(from.label) {}
    template <FilterPixel<written> T>
    Operand(const detail::Pixels<T>& from, int /*tag*/)
        : view(from.storage->surface(),
               detail::checked_size(from.storage->shape(), 2, from.label).xy(),
               sizeof(T) == sizeof(Rgba16)),
          device(from.device), label(from.label) {}
};

} // namespace filtering

using FilterSource = filtering::Operand<false>;
using FilterTarget = filtering::Operand<true>;

struct FilterChainOptions {
    /// Uses the element kernels in place of the tuned CUDA ones, to test or time one against the
    /// other.
    bool element_kernels = false;
};

/// Filters in order, with the scratch memory that they need, which it keeps between calls. For one
/// queue at a time.
class FilterChain {
public:
    explicit FilterChain(const Device& device, std::vector<Filter> filters = {},
                         const FilterChainOptions& options = {});
    FilterChain(FilterChain&&) noexcept;
    FilterChain& operator=(FilterChain&&) noexcept;
    ~FilterChain();

    /// Change them freely between calls.
    std::vector<Filter>& filters() { return filters_; }
    const std::vector<Filter>& filters() const { return filters_; }

    /// The stage under which a queue times that filter: "median", or "median 2" for a second one.
    std::string label(Index position) const;

    /// Queues the filters; with none, a copy. The two pictures have one size and may be the same
    /// memory. Each step but the last keeps the depth of `from`; `to` may have the other depth.
    void apply(Queue& queue, const FilterSource& from, const FilterTarget& to);

private:
    std::vector<Filter> filters_;
    std::unique_ptr<filtering::Workspace> workspace_;
};

/// How many pixels have a level in red, green, blue and alpha.
using LevelCounts = Vec<Uint32, 4>;
inline constexpr Index histogram_levels = 256;

/// Fills `counts`, which has `histogram_levels` elements. 16-bit values count by their high byte,
/// and the hidden colour of a pixel with alpha 0 does not count.
void histogram(Queue& queue, const FilterSource& from, Buffer<LevelCounts>& counts,
               const FilterChainOptions& options = {});

} // namespace baton
