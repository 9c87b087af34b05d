#include <baton/app/detail/serve/streamer.hpp>

#include <baton/core/system.hpp>

#include <algorithm>
#include <utility>

namespace baton::detail {

Streamer::Streamer(WebServer& server, FrameCopies copies, double spacing_us)
    : server_(server), filling_(std::move(copies[0])), waiting_(std::move(copies[1])),
      shown_(std::move(copies[2])), spare_(std::move(copies[3])), spacing_us_(spacing_us),
      thread_([this] {
          try {
              run();
          } catch (...) {
              const std::scoped_lock lock{mutex_};
              failure_ = std::current_exception();
          }
      }) {}

Streamer::~Streamer() {
    {
        const std::scoped_lock lock{mutex_};
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Streamer::add(SocketId id) {
    const std::scoped_lock lock{mutex_};
    clients_[id];
    send(id, {.kind = PictureHeader::Kind::probe}, {});
    wake_.notify_one();
}

void Streamer::remove(SocketId id) {
    const std::scoped_lock lock{mutex_};
    clients_.erase(id);
}

bool Streamer::handle(SocketId id, const BrowserMessage& message) {
    const std::scoped_lock lock{mutex_};
    Client& client = clients_.at(id);
    const auto number = Uint32(message.numbers[0]);
    wake_.notify_one();
    if (message.kind == BrowserMessage::Kind::ack) return client.flow.acknowledge(number, now_us());
    if (message.kind == BrowserMessage::Kind::watch) {
        client.watches = number != 0;
        client.mark = 0;
    } else if (client.mark == 0 && client.watches) {
        client.mark = number;
        client.mark_us = now_us();
    }
    return true;
}

void Streamer::send_screenshot(SocketId id) {
    const std::scoped_lock lock{mutex_};
    if (clients_.contains(id)) clients_.at(id).screenshot_us = now_us();
}

void Streamer::check() const {
    const std::scoped_lock lock{mutex_};
    if (failure_) std::rethrow_exception(failure_);
}

bool Streamer::is_watched() const {
    const std::scoped_lock lock{mutex_};
    return std::ranges::any_of(clients_, [](const auto& client) { return client.second.watches; });
}

bool Streamer::wants_frames() const {
    const std::scoped_lock lock{mutex_};
    if (is_taking_ && has_waiting_) return false;
    return std::ranges::any_of(clients_, [now = now_us()](const auto& client) {
        return client.second.watches && !client.second.flow.is_stalled(now);
    });
}

void Streamer::submit(const gl::Framebuffer& picture, const FrameInfo& info) {
    filling_->info = info;
    filling_->fill(picture);
    const std::scoped_lock lock{mutex_};
    filling_.swap(waiting_);
    has_waiting_ = true;
    wake_.notify_one();
}

void Streamer::run() {
    std::unique_lock lock{mutex_};
    while (!stopping_) {
        std::vector<SocketId> ready;
        const double now = now_us(), until_take = taken_us_ + spacing_us_ - now;
        double wait_us = has_waiting_ && until_take > 0 ? until_take : 250e3;
        for (const auto& [id, client] : clients_) {
            // Probes also tell the page that the link is alive.
            if (client.flow.wants_probe(now)) send(id, {.kind = PictureHeader::Kind::probe}, {});
            if (const double left = client.flow.ready_at() - now; left > 0)
                wait_us = std::min(wait_us, left);
            else if (client.watches)
                ready.push_back(id);
        }

        // Whatever lets go of the lock may have missed a wake-up, so look again after it.
        bool has_worked = !ready.empty() && has_waiting_ && until_take <= 0;
        if (has_worked) take_frame(clients_.at(ready[0]).flow.level(), lock);
        for (const SocketId id : ready) has_worked |= clients_.contains(id) && send_next(id, lock);
        if (!has_worked) wake_.wait_for(lock, std::chrono::duration<double, std::micro>{wait_us});
    }
}

void Streamer::take_frame(JpegLevel wanted, std::unique_lock<std::mutex>& lock) {
    std::unique_ptr<FrameCopy> next = std::exchange(waiting_, std::move(spare_));
    has_waiting_ = false;
    is_taking_ = true;
    taken_us_ = now_us();
    lock.unlock();
    next->compare_with(*shown_);
    // Each wait for a GPU costs it two more switches, so while frames change, encode before asking.
    std::map<JpegLevel, std::string> jpegs;
    if (latest_began_us_ == shown_->info.began_us) jpegs[wanted] = next->jpeg(wanted);
    const bool is_same = next->is_same();
    lock.lock();
    is_taking_ = false;
    latest_began_us_ = next->info.began_us;
    for (auto& [id, client] : clients_) client.flow.frame_interval = next->info.interval_us;
    if (is_same) {
        // No picture will answer these.
        for (auto& [id, client] : clients_)
            if (client.version == version_ && client.mark_us < next->info.input_us) client.mark = 0;
    } else {
        next.swap(shown_);
        ++version_;
        changed_us_ = now_us();
        jpegs_ = std::move(jpegs);
    }
    spare_ = std::move(next);
}

bool Streamer::send_next(SocketId id, std::unique_lock<std::mutex>& lock) {
    using Kind = PictureHeader::Kind;
    if (version_ == 0) return false;
    Client& client = clients_.at(id);
    const IVec2 size = shown_->size;
    const JpegLevel level = client.flow.level();
    // Still: later frames have been the same, or the program has stopped making any.
    const bool is_still = latest_began_us_ > changed_us_ + 150e3 || now_us() > changed_us_ + 1e6;

    PictureHeader header{.kind = Kind::jpeg,
                         .width = Uint32(size.x),
                         .height = Uint32(size.y),
                         .frame = shown_->info.number};
    int rows = size.y;
    if (client.screenshot_us < latest_began_us_) {
        header.kind = Kind::screenshot;
        client.screenshot_us = HUGE_VAL;
    } else if (client.version != version_) {
        client.version = version_;
        client.exact_rows = 0;
        if (client.mark_us < shown_->info.input_us) header.mark = std::exchange(client.mark, 0);
    } else if (is_still && client.exact_rows < size.y) {
        // In strips, so that the next change need not wait behind all of it.
        constexpr int strip_pixels = 1 << 16;
        rows = std::min(strip_pixels / size.x + 1, size.y - client.exact_rows);
        header.kind = Kind::strip;
        header.top = Uint32(std::exchange(client.exact_rows, client.exact_rows + rows));
    } else {
        return false;
    }

    lock.unlock();
    const bool is_jpeg = header.kind == Kind::jpeg;
    if (is_jpeg && !jpegs_.contains(level)) jpegs_[level] = shown_->jpeg(level);
    const std::string png = is_jpeg ? "" : shown_->png(int(header.top), rows);
    lock.lock();
    if (clients_.contains(id)) send(id, header, is_jpeg ? jpegs_.at(level) : png);
    return true;
}

void Streamer::send(SocketId id, PictureHeader header, std::string_view image) {
    header.id =
        clients_.at(id).flow.sent(image.size(), header.kind == PictureHeader::Kind::jpeg, now_us());
    server_.send(
        id, std::string{reinterpret_cast<const char*>(&header), sizeof header}.append(image), true);
}

} // namespace baton::detail
