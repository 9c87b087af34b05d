#include "reference.hpp"

#include <support/sharing.hpp>

namespace baton::test {
namespace {

using FiltersOnTextures = OnEachRoute;
BATON_ON_EACH_ROUTE(FiltersOnTextures);

TEST_P(FiltersOnTextures, WriteOneAndReadItAgain) {
    const Levels from = random_levels(70, 41, false, Alpha::mixed, 1);
    const Buffer<Rgba8> source = upload<Rgba8>(queue(), from);
    SharedImage<Rgba8> texture{interop(), from.extent()};
    for (const FilterInfo& info : filter_catalogue()) {
        FilterChain chain{queue().device(), {Filter{info.kind}}};
        with_mapped(queue(), write(texture), [&](auto& out) { chain.apply(queue(), source, out); });
        const Levels once = filtered_by(queue(), chain.filters(), from);
        Levels shown{from.width, from.height};
        for (Index i = 0; const Uint32 pixel : pixels_of(texture.texture()))
            shown.pixels[i++] = DVec4(bits_as<Vec<Uint8, 4>>(pixel));
        EXPECT_TRUE(within(0, shown, once)) << info.name;

        Buffer<Rgba8> twice{queue().device(), from.extent()};
        with_mapped(queue(), read(texture), [&](auto& in) { chain.apply(queue(), in, twice); });
        EXPECT_TRUE(
            within(0, download(queue(), twice), filtered_by(queue(), chain.filters(), once)))
            << info.name;
    }
}

} // namespace
} // namespace baton::test
