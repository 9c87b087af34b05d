#include <baton/app/gallery.hpp>

#include <baton/core/error.hpp>

#include <algorithm>

namespace baton::detail {

Gallery::Gallery(std::span<const Sample> samples, Index first, ParameterSources& sources,
                 Stage& stage)
    : samples_(samples), stage_(stage), first_(first), chosen_(first), first_sources_(sources),
      running_(std::make_unique<Running>(samples[first], sources, stage)) {}

ParameterSources& Gallery::sources_of(Index index) {
    if (index == first_) return first_sources_;
    if (!other_sources_.contains(index))
        other_sources_.emplace(index, ParameterSources{{}, {samples_[index].name, "", {}}});
    return other_sources_.at(index);
}

std::unique_ptr<Gallery::Running> Gallery::try_to_start(Index index) {
    try {
        return std::make_unique<Running>(samples_[index], sources_of(index), stage_);
    } catch (const Error& error) {
        stage_.notify(error.what());
        return nullptr;
    }
}

void Gallery::replace(std::unique_ptr<Running> next, Index index) {
    stage_.queue().finish(); // Its kernels may still be using the old sample's memory.
    running_ = std::move(next);
    chosen_ = index;
    working_edits_ = sources_of(index).edits;
    stage_.timeline->restart();
}

void Gallery::choose(Index index) {
    if (index == chosen_) return;
    auto next = try_to_start(index);
    if (!next) return;
    try {
        Json unreported = Json::object();
        running_->function.finish(unreported); // It may have a file to write.
    } catch (const Error& error) {
        stage_.notify(error.what());
    }
    replace(std::move(next), index);
}

void Gallery::restart() {
    if (auto next = try_to_start(chosen_)) return replace(std::move(next), chosen_);
    // Forget the edit that caused it, or every later reset would fail too.
    auto& edits = sources_of(chosen_).edits;
    for (const Parameter& parameter : running_->setup.all()) {
        if (!parameter.options.restarts) continue;
        edits.erase(parameter.name);
        if (const auto old = working_edits_.find(parameter.name); old != working_edits_.end())
            edits.insert(*old);
    }
}

void Gallery::open_file(const Path& path) {
    const auto& all = running_->setup.all();
    const auto input = std::ranges::find(all, Parameter::Kind::input_file, &Parameter::kind);
    if (input == all.end()) return stage_.notify(sample().name + " opens no files");
    sources_of(chosen_).edits[input->name] = path.string();
    restart();
}

} // namespace baton::detail
