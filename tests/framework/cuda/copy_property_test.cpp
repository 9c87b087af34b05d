// Random regions through every pair of memory kinds, against plain loops.
#include <support/contexts_cuda.hpp>

#include <baton/core/text.hpp>

#include <algorithm>
#include <random>

namespace baton::test::driver_layer {
namespace {

using namespace cuda;

/// Some memory, and what it should hold.
template <class T> struct Subject {
    std::string kind;
    View<T> memory;
    std::vector<T> model = std::vector<T>(memory.extent().count());

    T& at(const Offset& origin, Index x, Index y, Index z) {
        const Extent& all = memory.extent();
        return model[((origin.z + z) * all.height + origin.y + y) * all.width + origin.x + x];
    }
};

template <class T, bool Arrays> class Trial {
public:
    explicit Trial(const Context& context) : stream_(context), pool_(context) {
        const Extent solid{19, 7, 5};
        pageable_.resize(solid.count());
        locked_.resize(solid.count());
        add("pageable", view(pageable_).reshaped(solid));
        add("pinned", HostMemory<T>{context, solid}.view());
        add("write-combined", HostMemory<T>{context, solid, {.write_combined = true}}.view());
        add("registered", HostMemory<T>::page_lock(context, locked_).view().reshaped(solid));
        add("mapped", HostMemory<T>{context, solid, {.mapped = true}}.mapped());
        add("linear", DeviceMemory<T>{context, 301}.view());
        add("linear 3D", DeviceMemory<T>{context, solid}.view());
        add("pooled", DeviceMemory<T>{pool_, solid, stream_}.view());
        add("pitched 2D", DeviceMemory<T>{context, {37, 11}, {.pitched = true}}.view());
        add("pitched 3D", DeviceMemory<T>{context, solid, {.pitched = true}}.view());
        if constexpr (Arrays) {
            using enum ArrayKind;
            for (const auto& [kind, extent] : {std::pair{line, Extent{53}},
                                               {plane, {21, 13}},
                                               {volume, solid},
                                               {layered_line, {23, 1, 4}},
                                               {layered_plane, solid},
                                               {cube, {9, 9, 6}},
                                               {layered_cube, {5, 5, 12}}}) {
                const std::string name = "array kind " + std::to_string(int(kind));
                const ArrayShape shape{format_of<T>, extent, kind};
                add(name, Array{context, shape}.view<T>());
                const MipmappedArray chain{context, shape};
                for (const int level : {0, int(pick(1, 2))})
                    add(name + " level " + std::to_string(level),
                        chain.level(level).template view<T>());
            }
        }
    }

    void copy_between_all_pairs() {
        for (Subject<T>& from : subjects_) {
            for (Subject<T>& to : subjects_)
                for (int round = 0; round < (&from == &to ? 40 : 2); ++round)
                    copy_box(from, to, round % 2 == 0);
            scramble(from);
        }
    }

    void fill_each() {
        for (Subject<T>& to : subjects_)
            for (int round = 0; round < 12; ++round) {
                const Extent size = round < 2 ? to.memory.extent() : size_within(to, to);
                const Offset at = place(to, size);
                // Short patterns take the driver's memsets.
                const T value = random_value(std::array<Index, 4>{99, 1, 2, 4}[pick(0, 3)]);
                each(size, [&](auto... where) { to.at(at, where...) = value; });
                if (round % 2 == 0)
                    cuda::fill(to.memory.part(at, size), value);
                else
                    cuda::fill(to.memory.part(at, size), value, stream_);
                EXPECT_TRUE(holds_its_model(to)) << "filling " << to.kind << ", " << to_string(size)
                                                 << " of " << sizeof(T) << " bytes";
            }
    }

private:
    Index pick(Index least, Index most) { return least + random_() % (most - least + 1); }

    T random_value(Index period = sizeof(T)) {
        std::array<Uint8, sizeof(T)> bytes{};
        for (Index i = 0; i < bytes.size(); ++i)
            bytes[i] = i < period ? Uint8(random_()) : bytes[i - period];
        return bits_as<T>(bytes);
    }

    void add(const std::string& kind, const View<T>& memory) {
        scramble(subjects_.emplace_back(Subject<T>{kind, memory}));
    }

    void scramble(Subject<T>& subject) {
        for (T& value : subject.model) value = random_value();
        cuda::copy(subject.model, subject.memory);
    }

    /// Often spans a whole axis, since such regions take other code paths.
    Extent size_within(const Subject<T>& a, const Subject<T>& b) {
        const auto side = [&](Index Extent::* axis) {
            const Index most = min(a.memory.extent().*axis, b.memory.extent().*axis);
            return pick(0, 2) == 0 ? most : pick(1, most);
        };
        return {side(&Extent::width), side(&Extent::height), side(&Extent::depth)};
    }

    Offset place(const Subject<T>& subject, const Extent& size) {
        const Extent& all = subject.memory.extent();
        return {pick(0, all.width - size.width), pick(0, all.height - size.height),
                pick(0, all.depth - size.depth)};
    }

    template <class Visit> static void each(const Extent& size, const Visit& visit) {
        for (Index i = 0; i < size.count(); ++i)
            visit(i % size.width, i / size.width % size.height, i / size.width / size.height);
    }

    void copy_box(Subject<T>& from, Subject<T>& to, bool blocking) {
        const Extent size = size_within(from, to);
        const Offset source = place(from, size), target = place(to, size);
        const auto near = [](Index a, Index b, Index reach) {
            return a < b + reach && b < a + reach;
        };
        if (&from == &to && near(source.x, target.x, size.width) &&
            near(source.y, target.y, size.height) && near(source.z, target.z, size.depth)) {
            EXPECT_ERROR(cuda::copy(from.memory.part(source, size), to.memory.part(target, size)),
                         bad_argument, "overlaps");
            return;
        }
        each(size, [&](auto... where) { to.at(target, where...) = from.at(source, where...); });
        if (blocking)
            cuda::copy(from.memory.part(source, size), to.memory.part(target, size));
        else
            cuda::copy(from.memory.part(source, size), to.memory.part(target, size), stream_);
        EXPECT_TRUE(holds_its_model(to)) << from.kind << " to " << to.kind << ", "
                                         << to_string(size) << " of " << sizeof(T) << " bytes";
    }

    /// Updates the expected values to those found, so that each mistake is reported once.
    bool holds_its_model(Subject<T>& subject) {
        stream_.synchronize();
        std::vector<T> found(subject.model.size());
        cuda::copy(subject.memory, found);
        found.swap(subject.model);
        return std::ranges::equal(std::as_bytes(std::span{found}),
                                  std::as_bytes(std::span{subject.model}));
    }

    std::mt19937 random_{sizeof(T)};
    Stream stream_;
    MemoryPool pool_;
    std::vector<T> pageable_, locked_;
    std::vector<Subject<T>> subjects_;
};

using Transfers = OnEachDriver;
BATON_ON_EACH_DRIVER(Transfers);

using Odd = std::array<Uint8, 7>;

TEST_P(Transfers, RandomBoxesCrossEveryPairOfKinds) {
    Trial<Uint8, true>{context}.copy_between_all_pairs();
    Trial<IVec4, true>{context}.copy_between_all_pairs();
    Trial<Odd, false>{context}.copy_between_all_pairs();
}

TEST_P(Transfers, RandomBoxesOfEveryKindAreFilled) {
    Trial<Uint8, true>{context}.fill_each();
    Trial<IVec4, true>{context}.fill_each();
    Trial<Odd, false>{context}.fill_each();
}

} // namespace
} // namespace baton::test::driver_layer
