#include <baton/app/detail/frame_loop/gallery.hpp>

#include <baton/core/error.hpp>

#include <algorithm>

namespace baton::detail {

bool Gallery::Instance::claims(std::string_view key) const {
    return (views.flies() && key.size() == 1 &&
            std::string_view{"wasdqe"}.find(key) != std::string::npos) ||
           std::ranges::count(setup.claimed_keys(), key, &HelpRows::value_type::first) > 0;
}

Gallery::Gallery(std::span<const Sample> samples, Index first, ParameterSources& sources,
                 Application& app)
    : samples_(samples), app_(app), first_(first), chosen_(first), first_sources_(sources),
      running_(std::make_unique<Instance>(samples[first], sources, app)) {}

ParameterSources& Gallery::sources_of(Index index) {
    if (index == first_) return first_sources_;
    if (!other_sources_.contains(index))
        other_sources_.emplace(index, ParameterSources{{}, {samples_[index].name, "", {}}});
    return other_sources_.at(index);
}

std::unique_ptr<Gallery::Instance> Gallery::try_to_start(Index index) {
    try {
        return std::make_unique<Instance>(samples_[index], sources_of(index), app_);
    } catch (const Error& error) {
        app_.notify(error.what());
        return nullptr;
    }
}

void Gallery::replace(std::unique_ptr<Instance> next, Index index) {
    app_.queue().finish(); // Its kernels may still be using the old sample's memory.
    const bool has_output =
        std::ranges::any_of(running_->setup.all(), [](const Parameter& parameter) {
            return parameter.kind == Parameter::Kind::output_file && parameter.given;
        });
    if (has_output && index != chosen_) suspended_ = std::move(running_);
    running_ = std::move(next);
    chosen_ = index;
    app_.timeline->restart();
}

void Gallery::choose(Index index) {
    if (index == chosen_) return;
    if (auto next = index == first_ && suspended_ ? std::move(suspended_) : try_to_start(index))
        replace(std::move(next), index);
}

void Gallery::step(int direction) {
    const Index from = chosen_, count = samples_.size();
    for (Index steps = 1; steps < count && chosen_ == from; ++steps)
        choose((from + (direction > 0 ? steps : count - steps)) % count);
}

void Gallery::restart() {
    if (auto next = try_to_start(chosen_)) return replace(std::move(next), chosen_);
    // Forget the edit that caused it, or every later reset would fail too.
    auto& edits = sources_of(chosen_).edits;
    for (const Parameter& parameter : running_->setup.all()) {
        if (!parameter.options.restarts) continue;
        edits.erase(parameter.name);
        if (const auto old = running_->edits.find(parameter.name); old != running_->edits.end())
            edits.insert(*old);
    }
}

bool Gallery::open_file(const Path& path) {
    const auto& all = running_->setup.all();
    const auto input = std::ranges::find(all, Parameter::Kind::input_file, &Parameter::kind);
    if (input == all.end()) {
        app_.notify(sample().name + " opens no files");
        return false;
    }
    auto& edits = sources_of(chosen_).edits;
    const auto before = edits;
    edits[input->name] = path.string();
    for (const Parameter& parameter : all)
        if (parameter.options.follows_input) edits[parameter.name] = std::nullopt;
    auto next = try_to_start(chosen_);
    if (!next) {
        edits = before;
        return false;
    }
    replace(std::move(next), chosen_);
    return true;
}

void Gallery::finish(Json& results) {
    Json unreported = Json::object();
    if (suspended_) suspended_->function.finish(unreported);
    running_->function.finish(results);
}

} // namespace baton::detail
