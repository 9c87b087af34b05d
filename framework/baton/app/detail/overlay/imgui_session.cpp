#include <baton/app/detail/overlay/imgui_session.hpp>

#include <baton/app/detail/overlay/imgui_input.hpp>
#include <baton/app/detail/overlay/scoped_window.hpp>
#include <baton/core/error.hpp>
#include <baton/draw/internal/font.hpp>

#include <imgui.h>
#include <imgui_internal.h>

#if __has_include(<imgui_impl_glfw.h>) // As vcpkg, Conan and conda-forge have them.
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#endif

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace baton::detail {
namespace {

void apply_theme(ImGuiStyle& style) {
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 8;

    const auto set_colour = [&](std::initializer_list<ImGuiCol> slots, ImU32 colour) {
        for (const ImGuiCol slot : slots)
            style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    set_colour({ImGuiCol_WindowBg}, IM_COL32(17, 20, 29, 225));
    set_colour({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive},
               IM_COL32(26, 30, 42, 250));
    set_colour({ImGuiCol_Text}, IM_COL32(230, 234, 243, 255));
    set_colour({ImGuiCol_TextDisabled}, IM_COL32(146, 154, 174, 255));
    set_colour({ImGuiCol_FrameBg, ImGuiCol_Button}, IM_COL32(150, 170, 220, 30));
    set_colour(
        {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header},
        IM_COL32(150, 170, 220, 60));
    set_colour({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive},
               IM_COL32(150, 170, 220, 90));
    set_colour({ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram},
               IM_COL32(128, 182, 255, 255));
    // Faint, as a slider's number lies on it.
    set_colour({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, IM_COL32(78, 128, 208, 110));
    set_colour({ImGuiCol_Separator}, IM_COL32(150, 170, 220, 40));
    set_colour({ImGuiCol_ScrollbarBg}, 0);
}

/// Framebuffer pixels per unit of window coordinates, which ImGui uses. Above 1 on Wayland.
float pixel_ratio(const Window* window) {
    if (!window) return 1;
    int points = 0;
    glfwGetWindowSize(window->handle(), &points, nullptr);
    return points > 0 && window->size().x > 0 ? float(window->size().x) / float(points) : 1;
}

} // namespace

ImGuiSession::ImGuiSession(Window* window, float scale, bool draws)
    : window_(window), scale_(scale), draws_(draws), context_(ImGui::CreateContext()) {
    make_current();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    if (!draws) {
        io.Fonts->Build();
        return;
    }
    // This back end opens libGL.so.1 itself. It starts first, so that a failure leaves only the
    // context to destroy.
    if (!ImGui_ImplOpenGL3_Init("#version 450 core")) {
        ImGui::DestroyContext(context_);
        throw Error{Errc::unavailable, "draw the overlay", "",
                    "it needs libGL.so.1; install the package libgl1"};
    }

    // Latin, Greek and Cyrillic, for file names.
    static constexpr std::array<ImWchar, 5> glyph_ranges{0x20, 0x17f, 0x370, 0x4ff, 0};
    const std::string_view font = built_in_font();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), int(font.size()),
                                   std::round(15 * scale), &config, glyph_ranges.data());
    ImFontConfig monospace;
    // It is a bitmap font, so it is scaled only by whole numbers.
    monospace.SizePixels = 13 * std::max(std::round(scale), 1.0f);
    io.Fonts->AddFontDefault(&monospace);
    io.FontGlobalScale = 1 / pixel_ratio(window);
    apply_theme(ImGui::GetStyle());
    ImGui::GetStyle().ScaleAllSizes(scale * io.FontGlobalScale);

    if (window) ImGui_ImplGlfw_InitForOpenGL(window->handle(), true);
}

ImGuiSession::~ImGuiSession() {
    make_current();
    if (draws_) ImGui_ImplOpenGL3_Shutdown();
    if (window_) ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext(context_);
}

void ImGuiSession::make_current() const {
    ImGui::SetCurrentContext(context_);
}

bool ImGuiSession::any_is_current() {
    return ImGui::GetCurrentContext() != nullptr;
}

void ImGuiSession::begin_frame(IVec2 picture_size, float seconds, Input& input) {
    make_current();
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags &= ~ImGuiConfigFlags_NoMouse;
    if (input.mouse.captured) io.ConfigFlags |= ImGuiConfigFlags_NoMouse;
    if (draws_) ImGui_ImplOpenGL3_NewFrame();
    if (window_) {
        ImGui_ImplGlfw_NewFrame();
    } else {
        io.DisplaySize = {float(picture_size.x), float(picture_size.y)};
        io.DeltaTime = std::max(seconds, 1e-4f);
        feed_imgui(input, io.DisplaySize.y);
    }
    ImGui::NewFrame();
    // ImGui 1.86 divides by this for a corner of almost no radius, which a tiny window can have.
    ImGui::GetDrawListSharedData()->CircleSegmentCounts[0] = IM_DRAWLIST_ARCFAST_SAMPLE_MAX;
    defer_while_events_are_queued(input);
    Mouse& mouse = input.mouse;
    if (io.WantCaptureMouse && !mouse.captured)
        mouse = {.position = mouse.position, .press_position = mouse.press_position};
    if (io.MouseDownOwned[0]) mouse.clicks.clear(); // Such as one that closed a list.
    if (io.WantTextInput) input = {mouse, {}, input.dropped_files};
}

/// From 1.87 on, ImGui spreads a burst of events over several frames, and only then says whether it
/// captured them. So clicks and keys are held back until its queue is empty.
void ImGuiSession::defer_while_events_are_queued([[maybe_unused]] Input& input) {
#if IMGUI_VERSION_NUM >= 18700
    const auto defer = [has_queued_events = !context_->InputEventsQueue.empty()](auto& fresh,
                                                                                 auto& deferred) {
        deferred.insert(deferred.end(), fresh.begin(), fresh.end());
        fresh.clear();
        if (!has_queued_events) fresh.swap(deferred);
    };
    defer(input.mouse.clicks, deferred_.mouse.clicks);
    defer(input.keys, deferred_.keys);
    defer(input.shifted_keys, deferred_.shifted_keys);
#endif
}

void ImGuiSession::end_frame(const Interop& interop, const gl::Framebuffer& picture) {
    make_current();
    if (!draws_) return ImGui::EndFrame();
    const auto stage = interop.time_gl("UI");
    const gl::DrawTarget target = picture.bind();
    fit_first_windows();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace baton::detail
