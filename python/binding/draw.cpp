#include "draw.hpp"

#include "exchange.hpp"
#include "options.hpp"

namespace baton::python {
namespace {

using Views = Draw::Views;
using Placement = std::optional<GridPlacement>;
/// An index into a draw's arrays.
using Slot = std::optional<Index>;

struct Arguments : Options {
    Arguments(Draw& made, const py::dict& given) : Options(made.kind, given), draw(made) {}

    Slot add(py::handle array) {
        if (!array) return std::nullopt;
        draw.arrays.push_back(array.cast<const Imported&>().array);
        return draw.arrays.size() - 1;
    }
    Slot array(const char* name) { return add(find(name)); }
    Index required(const char* name) { return array(name).value(); }

    Draw& draw;
};

OptionalView view_in(Views views, Slot slot) {
    return slot ? OptionalView{views[*slot]} : OptionalView{};
}

/// A `ColourScale` that owns its text.
struct Scale {
    Scale(Arguments& read, ColourMap map) : scale{.map = map} {
        read("colour_map", scale.map);
        read("range", scale.range);
        read("title", title);
        read("unit", unit);
        read("legend", scale.legend);
        read("nan_colour", scale.nan_colour);
    }

    ColourScale get() const {
        return {scale.map, scale.range, title, unit, scale.nan_colour, scale.legend};
    }

    ColourScale scale;
    std::string title, unit;
};

/// Makes a `Colouring` from `colours`, which is one colour or an array, or from `values`.
struct Colours {
    explicit Colours(Arguments& read, ColourMap map = ColourMap::viridis, bool takes_values = true)
        : scale(read, map) {
        if (const py::handle given = read.find("colours"); given && py::isinstance<Imported>(given))
            array = read.add(given);
        else if (given)
            read("colours", colour);
        if (const Slot values = takes_values ? read.array("values") : Slot{}) {
            if (array || colour) throw py::value_error{"give colours or values, not both"};
            array = values;
        }
    }

    Colouring in(Views views) const {
        return array ? Colouring{views[*array], scale.get()} : colour ? *colour : Colouring{};
    }

    Scale scale;
    Slot array;
    std::optional<Vec4> colour;
};

template <class Style> Style grid_style(Arguments& read) {
    Style style{.top_down = true, .interactive = true};
    read("smooth", style.smooth);
    read("stretch", style.stretch);
    read("top_down", style.top_down);
    read("background", style.background);
    read("interactive", style.interactive);
    return style;
}

auto image(Arguments& read) {
    const Index pixels = read.required("pixels");
    read.find("layout"); // Python has used it, but messages should list it.
    read("columns", read.draw.arrays[pixels].columns);
    auto style = grid_style<ImageStyle>(read);
    read("range", style.range);
    read("nan_colour", style.nan_colour);
    return [=](FrameView& view, Views views) -> Placement {
        return view.draw_image(views[pixels], style);
    };
}

auto field(Arguments& read) {
    const Index values = read.required("values");
    const auto style = grid_style<FieldStyle>(read);
    return [=, owned = Scale{read, style.colours}](FrameView& view, Views views) -> Placement {
        const ColourScale scale = owned.get();
        FieldStyle full = style;
        std::tie(full.colours, full.range, full.title, full.unit, full.nan_colour, full.legend) =
            std::tie(scale.map, scale.range, scale.title, scale.unit, scale.nan_colour,
                     scale.legend);
        return view.draw_field(views[values], full);
    };
}

auto points(Arguments& read) {
    const Index positions = read.required("positions");
    PointStyle style;
    read("size", style.size);
    read("in_pixels", style.in_pixels);
    read("light", style.colour);
    return [=, colours = Colours{read}](FrameView& view, Views views) mutable -> Placement {
        style.colours = colours.in(views);
        view.draw_points(DevicePoints{views[positions]}, style);
        return {};
    };
}

auto lines(Arguments& read) {
    const Index positions = read.required("positions");
    const Slot edges = read.array("edges");
    LineStyle style;
    read("width", style.width);
    read("joined", style.joined);
    return [=, colours = Colours{read}](FrameView& view, Views views) mutable -> Placement {
        style.colours = colours.in(views);
        style.edges = view_in(views, edges);
        view.draw_lines(views[positions], style);
        return {};
    };
}

auto arrows(Arguments& read) {
    const Index origins = read.required("origins"), vectors = read.required("vectors");
    ArrowStyle style;
    read("width", style.width);
    read("scale", style.scale);
    return [=, colours = Colours{read}](FrameView& view, Views views) mutable -> Placement {
        style.colours = colours.in(views);
        view.draw_arrows(views[origins], views[vectors], style);
        return {};
    };
}

auto mesh(Arguments& read) {
    const Index positions = read.required("positions"), triangles = read.required("triangles");
    const Slot normals = read.array("normals");
    MeshStyle style;
    read("flat", style.flat);
    read("wireframe", style.wireframe);
    read("solid", style.solid);
    read("wire_colour", style.wire_colour);
    return [=, colours = Colours{read}](FrameView& view, Views views) mutable -> Placement {
        style.colours = colours.in(views);
        style.normals = view_in(views, normals);
        view.draw_mesh(views[positions], views[triangles], style);
        return {};
    };
}

auto volume(Arguments& read) {
    const Index values = read.required("values");
    VolumeStyle style;
    read("centre", style.centre);
    read("size", style.size);
    read("density", style.density);
    read("rows", style.rows);
    const Colours colours{read, style.scale.map, false};
    return [=](FrameView& view, Views views) mutable -> Placement {
        style.colours = colours.in(views);
        style.scale = colours.scale.get();
        view.draw_volume(views[values], style);
        return {};
    };
}

auto splats(Arguments& read) {
    const std::array slots{read.required("positions"), read.required("rotations"),
                           read.required("scales"), read.required("opacities"),
                           read.required("harmonics")};
    const Slot rest = read.array("rest");
    bool activated = false;
    SplatStyle style;
    read("activated", activated);
    read("degree", style.degree);
    read("scale", style.scale);
    read("antialiased", style.antialiased);
    return [=](FrameView& view, Views views) -> Placement {
        view.draw_splats({views[slots[0]], views[slots[1]], views[slots[2]], views[slots[3]],
                          views[slots[4]], view_in(views, rest), activated},
                         style);
        return {};
    };
}

} // namespace

Draw make_draw(const std::string& kind, const py::dict& arguments) {
    Draw draw{kind};
    Arguments read{draw, arguments};
    if (kind == "image") draw.run = image(read);
    if (kind == "field") draw.run = field(read);
    if (kind == "points") draw.run = points(read);
    if (kind == "lines") draw.run = lines(read);
    if (kind == "arrows") draw.run = arrows(read);
    if (kind == "mesh") draw.run = mesh(read);
    if (kind == "volume") draw.run = volume(read);
    if (kind == "splats") draw.run = splats(read);
    read.finish();
    return draw;
}

} // namespace baton::python
