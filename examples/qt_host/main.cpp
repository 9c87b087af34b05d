// A Qt program with a QOpenGLWidget. The marked lines compute a field, and draw it in the widget.
#include <QApplication>
#include <QElapsedTimer>
#include <QFormLayout>
#include <QOpenGLContext>
#include <QOpenGLWidget>
#include <QShortcut>
#include <QSlider>

#include "ripples.cuh"       // Baton
#include <baton/interop.hpp> // Baton

/// The objects that need the widget's GL context. Create, use and destroy them while it is current.
struct Water {
    baton::Interop interop{baton::gl::Context::current()};      // Baton
    baton::Queue queue{interop.device()};                       // Baton
    baton::Painter painter{interop};                            // Baton
    baton::Buffer<float> heights{interop.device(), {880, 500}}; // Baton

    void draw(float gap, float time) {
        queue.launch(interfere, heights.extent(), heights, gap, time);               // Baton
        painter.draw_field(queue, heights, {.range = baton::ValueRange{-1.2, 1.2}}); // Baton
    }
};

class Tank : public QOpenGLWidget {
public:
    explicit Tank(const QSlider* gap) : gap_(gap) {
        connect(this, &QOpenGLWidget::frameSwapped, this, [this] { update(); });
        clock_.start();
    }
    ~Tank() override {
        disconnect(on_context_destroyed_);
        release_gl();
    }

private:
    // Qt replaces the context when the widget moves to another window, and calls this again.
    void initializeGL() override {
        on_context_destroyed_ =
            connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Tank::release_gl);
    }

    void paintGL() override try {
        if (!water_) water_.emplace();
        water_->draw(float(gap_->value()) / 100, float(clock_.elapsed()) / 1000);
    } catch (const std::exception& failure) { // No exception may pass through Qt.
        qCritical("%s", failure.what());
        QApplication::exit(1);
    }

    void release_gl() {
        makeCurrent();
        water_.reset();
        doneCurrent();
    }

    const QSlider* gap_;
    QElapsedTimer clock_;
    QMetaObject::Connection on_context_destroyed_;
    std::optional<Water> water_;
};

int main(int argc, char** argv) {
    QSurfaceFormat format;
    format.setVersion(4, 5);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    const QApplication application{argc, argv};

    QWidget window;
    auto* const gap = new QSlider{Qt::Horizontal};
    gap->setValue(55);
    auto* const rows = new QFormLayout{&window};
    auto* const tank = new Tank{gap};
    tank->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    rows->addRow(tank);
    rows->addRow("Gap between the sources", gap);
    const QShortcut escape{Qt::Key_Escape, &window, &window, &QWidget::close};
    window.setWindowTitle("Qt host");
    window.resize(960, 540);
    window.show();
    return QApplication::exec();
}
