#include "live_view.hpp"

#include <baton/core/system.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace baton::python {
namespace {

constexpr Index most_views = 25;
constexpr double picture_us = 1e6 / 30, input_frame_us = 1e6 / 60;

/// Those that leave the views nearest to square.
int columns_for(int count, IVec2 size) {
    const auto side = [&](int columns) {
        return std::min(size.x / columns, size.y / ((count + columns - 1) / columns));
    };
    int best = 1;
    for (int columns = 2; columns <= count; ++columns)
        if (side(columns) > side(best)) best = columns;
    return best;
}

/// What a draw's checks depend on, but for sizes that may well change in each call.
std::string outline_of(const Draw& draw) {
    const auto elements = [](const Array& array) {
        return array.count() / array.shape[Array::channel];
    };
    std::string outline = draw.kind;
    for (const Array& array : draw.arrays) {
        outline +=
            {char(array.type.kind), char(array.shape[Array::channel]), char(array.count() == 0)};
        for (const Array& other : draw.arrays)
            outline += elements(array) == elements(other) ? '=' : '/';
    }
    return outline;
}

} // namespace

LiveView::LiveView(const std::string& device, const ViewerOptions& options)
    : reader_(open_device(device)) {
    std::promise<std::string> opening;
    std::future<std::string> address = opening.get_future();
    thread_ = std::thread{[this, options = options, opened = std::move(opening)]() mutable {
        options.follows_data = true;
        std::optional<Reader> reader;
        std::optional<Viewer> viewer;
        try {
            ignore_other_captures(reader_.queue().device());
            viewer.emplace(reader.emplace(reader_.queue().device()).queue(), options);
        } catch (...) {
            return opened.set_exception(std::current_exception());
        }
        opened.set_value(viewer->address());
        std::exception_ptr failure;
        try {
            run(*viewer, *reader);
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock{mutex_};
        if (failure) failure_ = failure;
        is_open_ = false;
        tasks_.clear();
    }};
    try {
        address_ = address.get();
    } catch (...) {
        thread_.join();
        throw;
    }
}

LiveView::~LiveView() {
    {
        const std::scoped_lock lock{mutex_};
        is_open_ = false;
    }
    wake_.notify_one();
    thread_.join();
}

void LiveView::check() {
    const std::scoped_lock lock{mutex_};
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

bool LiveView::is_open() {
    const std::scoped_lock lock{mutex_};
    return is_open_;
}

std::shared_ptr<LiveView::Snapshot> LiveView::View::take_writable() {
    if (latest || spares.empty()) return std::move(latest);
    std::shared_ptr<Snapshot> spare = std::move(spares.back());
    spares.pop_back();
    return spare;
}

LiveView::Receipt LiveView::submit(const std::string& name, const Draw& draw) {
    const auto find = [&] { return std::ranges::find(views_, name, &View::name); };
    std::shared_ptr<Snapshot> snapshot;
    reader_.check(draw.arrays);
    {
        const std::scoped_lock lock{mutex_};
        if (const auto view = find(); view != views_.end())
            snapshot = view->take_writable();
        else if (views_.size() == most_views)
            throw Error{
                Errc::bad_argument, "show", name,
                fmt::format("there are {} names already; show a batch as one array", most_views)};
    }
    if (!snapshot) snapshot = std::make_shared<Snapshot>();
    snapshot->draw = draw;
    const Reader::Copying copying = snapshot->copying =
        reader_.copy(snapshot->draw.arrays, snapshot->storage, snapshot->copying);

    const std::scoped_lock lock{mutex_};
    View& view = find() == views_.end() ? views_.emplace_back(View{name}) : *find();
    (view.next ? view.latest : view.next) = std::move(snapshot);
    // The caller stays within two steps of the GPU, or its pictures would come late and seldom.
    const auto earlier = std::exchange(view.copies[1], std::exchange(view.copies[0], copying.done));
    const std::string outline = outline_of(draw);
    return {copying.must_wait ? copying.done : earlier,
            std::exchange(view.outline, outline) != outline};
}

std::vector<std::shared_ptr<Marker>> LiveView::pending_copies() {
    const std::scoped_lock lock{mutex_};
    std::vector<std::shared_ptr<Marker>> markers;
    for (const View& view : views_)
        for (const auto& snapshot : {view.next, view.latest})
            if (snapshot) markers.push_back(snapshot->copying.done);
    return markers;
}

void LiveView::clear() {
    const std::scoped_lock lock{mutex_};
    views_.clear();
    ++clears_;
}

std::future<void> LiveView::after_next_frame(std::function<void(Viewer&)> task) {
    const std::scoped_lock lock{mutex_};
    Task packaged{std::move(task)};
    std::future<void> result = packaged.get_future();
    if (is_open_) tasks_.push_back(std::move(packaged));
    wake_.notify_one();
    return result;
}

bool LiveView::advance() {
    const std::scoped_lock lock{mutex_};
    bool has_changed = false;
    for (View& view : views_)
        while (view.next && (!view.next->copying.done || view.next->copying.done->done())) {
            std::shared_ptr<Snapshot> old =
                std::exchange(view.shown, std::exchange(view.next, std::move(view.latest)));
            // All three are kept, since freeing device memory waits for the whole GPU.
            if (old) view.spares.push_back(std::move(old));
            has_changed = true;
        }
    return has_changed;
}

void LiveView::draw_frame(Viewer& viewer, Reader& reader) {
    std::vector<std::pair<std::string, std::shared_ptr<Snapshot>>> shown;
    int clears = 0;
    {
        const std::scoped_lock lock{mutex_};
        clears = clears_;
        for (const View& view : views_)
            if (view.shown) shown.emplace_back(view.name, view.shown);
    }
    const int count = int(shown.size()), columns = columns_for(count, viewer.size());
    const Vec2 each = 1 / Vec2(IVec2{columns, std::max((count + columns - 1) / columns, 1)});
    for (int i = 0; i < count; ++i) {
        const auto& [name, snapshot] = shown[Index(i)];
        const Draw& draw = snapshot->draw;
        const Vec2 corner = Vec2(IVec2{i % columns, i / columns + 1}) * each;
        // Other kinds of data need a camera of their own.
        FrameView part = viewer.view(fmt::format("{} {} {} {}", clears, draw.kind,
                                                 draw.arrays[0].shape[Array::channel], name),
                                     {corner.x, std::max(1 - corner.y, 0.0f), each.x, each.y});
        try {
            // The snapshot stays as it is until `run` has waited for the queue.
            std::ignore =
                reader.read(draw.arrays, [&](Draw::Views views) { draw.run(part, views); });
            if (!name.empty()) part.draw_caption(name);
        } catch (const Error& error) {
            const std::scoped_lock lock{mutex_};
            failure_ = std::make_exception_ptr(Error{error.code(), "show", name, error.cause()});
            views_.remove_if([&failed = name](const View& view) { return view.name == failed; });
        }
    }
    viewer.show();
}

void LiveView::run(Viewer& viewer, Reader& reader) {
    int frames_due = 0;
    double next_picture_us = 0, next_frame_us = 0;
    while (viewer.is_open()) {
        std::vector<Task> tasks;
        {
            std::unique_lock lock{mutex_};
            wake_.wait_for(lock, std::chrono::milliseconds{4},
                           [&] { return !is_open_ || !tasks_.empty(); });
            if (!is_open_) return;
            tasks.swap(tasks_);
        }
        // A browser's screenshot is of the frame after the key.
        if (viewer.poll()) frames_due = 2;
        const double start = now_us();
        bool has_new = false;
        if (!tasks.empty() || (start >= next_picture_us && viewer.is_watched())) {
            reader.queue().finish(); // What was shown is about to be overwritten.
            has_new = advance();
        }
        if (!has_new && tasks.empty() && (frames_due == 0 || start < next_frame_us)) continue;

        draw_frame(viewer, reader);
        for (Task& task : tasks) task(viewer);
        frames_due = std::max(frames_due - 1, 0);
        next_frame_us = start + input_frame_us;
        // Where drawing is slow, it leaves the program at least half of the time.
        if (has_new)
            next_picture_us =
                std::max(std::max(next_picture_us, start - picture_us / 2) + picture_us,
                         2 * now_us() - start);
    }
}

} // namespace baton::python
