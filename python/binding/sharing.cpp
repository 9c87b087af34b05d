// `baton.Interop`: lends the buffers and textures of a program's own GL context to array libraries.
#include "exchange.hpp"
#include "reader.hpp"

#include <baton/gl/internal/inspect.hpp>
#include <baton/interop/mapping.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

namespace baton::python {
namespace {

Interop open_interop(const std::string& device, const std::string& route_name) {
    const gl::Context context = gl::Context::current();
    const std::optional<Route> route = parse_route(route_name);
    std::string name = device;
    if (name == "auto" && route.value_or(Route::copy) != Route::copy) name = "cuda";
    if (name == "auto" || name == "cuda")
        if (const std::optional<int> index = detail::cuda_device_of_gl(nullptr))
            name = fmt::format("cuda:{}", *index);
    return {context, open_device(name), route};
}

struct Sharing {
    Sharing(const std::string& device, const std::string& route)
        : interop(open_interop(device, route)) {}

    /// Python does not say when a context ends, and a later one may have the same handle. That one
    /// lacks `marker`.
    bool is_replaced() const {
        if (!interop.context().is_current()) return false;
        if (!glIsBuffer(marker.id())) return true;
        std::array<char, 64> label{};
        glGetObjectLabel(GL_BUFFER, marker.id(), label.size(), nullptr, label.data());
        return label.data() != marker.label();
    }

    void require(std::string_view action) const {
        if (is_replaced()) throw Error{Errc::context_gone, action, "", "its GL context is gone"};
        interop.context().require(action);
    }

    Interop interop;
    Queue queue{interop.device()}; ///< Ordered with the default stream.
    gl::Object marker{interop.context(), gl::Object::Kind::buffer,
                      fmt::format("Baton {}", static_cast<void*>(this))};
};

/// Its last owner may be a tensor, on any thread. It is leaked where its destructor would act on
/// another context's or process's objects.
template <class T, class... Arguments>
std::shared_ptr<T> make_in_context(Arguments&&... arguments) {
    claim_process();
    const GilRelease released;
    return {new T(std::forward<Arguments>(arguments)...), [](const T* object) {
                if (!is_forked_child() && !object->is_replaced()) delete object;
            }};
}

struct BorrowedImage : AnySharedImage {
    BorrowedImage(const Interop& interop, unsigned id, const SharedImageOptions& options)
        : AnySharedImage({id}, interop,
                         gl::shape_of(gl::Object::Kind::texture, id, options.label).format,
                         options) {}
};

Access parse_access(std::string_view name) {
    if (name == "read") return Access::read;
    if (name == "write") return Access::write;
    if (name == "read_write") return Access::read_write;
    throw py::value_error{fmt::format("access is read, write or read_write, not \"{}\"", name)};
}

class Borrowed {
public:
    /// A buffer. One side of `shape` may be -1, for as many as fit.
    Borrowed(std::shared_ptr<Sharing> context, Access access, unsigned id, NumberType type,
             const std::vector<Stride>& shape, Index offset)
        : sharing(std::move(context)), layout{.type = type, .shape = shape}, access_(access) {
        sharing->require("borrow a buffer");
        const std::string label = fmt::format("buffer {}", id);
        const auto unknown = std::ranges::find(layout.shape, -1);
        Index bytes = Index(type.bytes);
        for (auto side = layout.shape.begin(); side != layout.shape.end(); ++side) {
            if (*side < 1 && side != unknown)
                throw py::value_error{"each side of a shape must be above 0, though one may be -1"};
            if (side != unknown) bytes = bytes_of(Index(*side), bytes, label);
        }
        if (offset % Index(type.bytes) != 0)
            throw py::value_error{fmt::format("offset must be a multiple of {}", type.bytes)};
        auto& buffer = buffer_.emplace(
            SharedBuffer<Uint8>::borrow(sharing->interop, {id, {}, offset}, {label, access}));
        if (unknown != layout.shape.end()) {
            *unknown = Stride(std::max<Index>(buffer.size() / bytes, 1));
            bytes *= Index(*unknown);
        }
        if (bytes > buffer.size())
            throw Error{
                Errc::out_of_range, "borrow", label,
                fmt::format("that shape takes {} bytes, and it has {}", bytes, buffer.size())};
        if (bytes != buffer.size()) buffer.borrow_again({id, bytes, offset});
        bytes_ = bytes;
    }

    /// The first level of a texture.
    Borrowed(std::shared_ptr<Sharing> context, Access access, unsigned id)
        : sharing(std::move(context)), access_(access) {
        sharing->require("borrow a texture");
        if (!glIsTexture(id))
            throw Error{Errc::bad_argument, "borrow", fmt::format("texture {}", id),
                        "the current GL context has no such texture"};
        const gl::TextureShape& shape =
            image_.emplace(sharing->interop, id, SharedImageOptions{fmt::format("texture {}", id)})
                .shape();
        const Channel channel = shape.format.channel;
        layout.type = {channel == Channel::half || channel == Channel::float32
                           ? NumberKind::floating
                       : channel >= Channel::int8 ? NumberKind::signed_integer
                                                  : NumberKind::unsigned_integer,
                       int(shape.format.channel_bytes())};
        const Extent extent = shape.part_extent(0);
        if (const Index depth = extent.depth * Index(shape.layers()); depth > 1)
            layout.shape.push_back(Stride(depth));
        layout.shape.insert(layout.shape.end(), {Stride(extent.height), Stride(extent.width)});
        if (shape.format.channels > 1) layout.shape.push_back(shape.format.channels);
        bytes_ = shape.part_bytes(0) * Index(shape.layers());
    }

    bool is_replaced() const { return sharing->is_replaced(); }
    const Shared& shared() const {
        return buffer_ ? static_cast<const Shared&>(*buffer_) : *image_;
    }

    detail::Request request() const {
        if (buffer_) return {buffer_->resource(), access_};
        if (image_->shape().layers() == 1) return {image_->resource(), access_, gl::Part{}};
        // This maps the other levels too, whose contents must be kept.
        return {image_->resource(), access_ == Access::read ? access_ : Access::read_write};
    }

    /// Gives the address for Python. That of the map route is GL's own memory, which lasts while
    /// this does. Any other mapping's may end with the GL context, so Python gets a copy.
    Index open(const detail::Slot& slot) {
        if (buffer_ && buffer_->route() == Route::map)
            return reinterpret_cast<Index>(slot.linear().data);
        if (!copy_) sharing->queue.zero(copy_.emplace(sharing->interop.device(), bytes_, "array"));
        if (access_ != Access::write) transfer(slot, false);
        return reinterpret_cast<Index>(copy_->data());
    }

    void close(const detail::Slot& slot) {
        if (copy_ && access_ != Access::read) transfer(slot, true);
    }

    const std::shared_ptr<Sharing> sharing;
    Tensor layout;

private:
    void transfer(const detail::Slot& slot, bool to_gl) {
        detail::QueueBackend& queue = sharing->queue.implementation();
        const std::string& label = shared().label();
        Uint8* const own = copy_->data();
        if (buffer_) {
            void* const mapped = slot.linear().data;
            return queue.copy(to_gl ? own : mapped, to_gl ? mapped : own, bytes_, label);
        }
        for (int layer = 0; layer < image_->shape().layers(); ++layer) {
            detail::ImageStorage& pixels = *slot.pixels({layer}).storage;
            Uint8* const start = own + Index(layer) * image_->shape().part_bytes(0);
            to_gl ? queue.copy(start, pixels, label) : queue.copy(pixels, start, label);
        }
    }

    Access access_;
    std::optional<SharedBuffer<Uint8>> buffer_;
    std::optional<BorrowedImage> image_;
    std::optional<Buffer<Uint8>> copy_;
    Index bytes_ = 0;
};

/// One `with` block.
class Block {
public:
    explicit Block(const std::vector<std::shared_ptr<Borrowed>>& objects)
        : objects_(objects), sharing_(objects.at(0)->sharing) {
        sharing_->require("map");
        std::vector<detail::Request> requests;
        for (const auto& object : objects_) {
            if (object->sharing != sharing_)
                throw py::value_error{"objects that are mapped together must be of one Interop"};
            requests.push_back(object->request());
        }
        scope_.emplace(sharing_->queue, std::move(requests));
        for (Index i = 0; i < objects_.size(); ++i)
            addresses_.push_back(objects_[i]->open(scope_->slot(i)));
    }

    bool is_replaced() const { return sharing_->is_replaced(); }

    /// `any_stream` says that it may be used in a stream other than the default one.
    Tensor lend(Index index, bool any_stream) {
        claim_process();
        const std::shared_ptr<Borrowed>& object = objects_.at(index);
        if (!scope_)
            throw Error{Errc::mapping_ended, "use", object->shared().label(),
                        "this array's `with` block has ended; take a new one from the next block"};
        Tensor tensor = object->layout;
        tensor.address = addresses_[index];
        tensor.gpu = sharing_->interop.device().index();
        tensor.owner = object;
        if (any_stream && tensor.gpu) {
            has_other_streams_ = true;
            wait_for(sharing_->queue.mark());
        }
        return tensor;
    }

    void end() {
        if (!scope_ || is_forked_child()) return;
        sharing_->require("unmap");
        detail::MappingScope scope = std::move(*scope_);
        scope_.reset();
        const GilRelease released;
        // Such a stream may be gone by now, so it cannot be named in a wait.
        if (has_other_streams_) finish_all_streams(sharing_->interop.device());
        for (Index i = 0; i < objects_.size(); ++i) objects_[i]->close(scope.slot(i));
        scope.end();
    }

private:
    std::vector<std::shared_ptr<Borrowed>> objects_;
    std::shared_ptr<Sharing> sharing_;
    std::optional<detail::MappingScope> scope_;
    std::vector<Index> addresses_;
    bool has_other_streams_ = false;
};

} // namespace

void bind_sharing(py::module_& module) {
    py::class_<Borrowed, std::shared_ptr<Borrowed>>(module, "Borrowed")
        .def_property_readonly(
            "shape", [](const Borrowed& self) { return py::tuple(py::cast(self.layout.shape)); })
        .def_property_readonly("type",
                               [](const Borrowed& self) { return text_of(self.layout.type); })
        .def("route", [](const Borrowed& self) {
            claim_process();
            self.sharing->require("ask about the route");
            return to_string(self.shared().route());
        });
    py::class_<Sharing, std::shared_ptr<Sharing>>(module, "Sharing")
        .def(py::init(&make_in_context<Sharing, const std::string&, const std::string&>))
        .def_property_readonly("gpu",
                               [](const Sharing& self) { return self.interop.device().index(); })
        .def("buffer",
             [](const std::shared_ptr<Sharing>& self, std::string_view access, unsigned id,
                std::string_view type, const std::vector<Stride>& shape, Index offset) {
                 return make_in_context<Borrowed>(self, parse_access(access), id,
                                                  type_from_text(type), shape, offset);
             })
        .def("texture",
             [](const std::shared_ptr<Sharing>& self, std::string_view access, unsigned id) {
                 return make_in_context<Borrowed>(self, parse_access(access), id);
             });
    py::class_<Block, std::shared_ptr<Block>>(module, "Block")
        .def(py::init(&make_in_context<Block, const std::vector<std::shared_ptr<Borrowed>>&>))
        .def("end", &Block::end)
        .def("address", [](Block& self, Index index) { return self.lend(index, true).address; })
        .def("capsule", [](Block& self, Index index, bool any_stream, bool versioned) {
            return to_capsule(self.lend(index, any_stream), versioned);
        });
}

} // namespace baton::python
