// Preloaded into the broker by a benchmark. A timer on the main event loop notes how late it fires, and the
// figures go to the file in CERE_LOOP_PROBE when the broker quits: on each line, a time and a delay in
// nanoseconds.

#include <QCoreApplication>
#include <QTimer>

#include <chrono>
#include <fstream>

namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds period{2};

void startProbe() {
    auto* application = QCoreApplication::instance();
    if (!QCoreApplication::applicationFilePath().endsWith(u"cere-broker"))
        return;
    auto* timer = new QTimer{application};
    timer->setTimerType(Qt::PreciseTimer);
    timer->setSingleShot(true);
    const auto times = std::make_shared<std::vector<Clock::time_point>>();
    timer->callOnTimeout([timer, times] {
        times->push_back(Clock::now());
        timer->start(period);
    });
    QMetaObject::invokeMethod(timer, [timer] { timer->start(period); }, Qt::QueuedConnection);
    QObject::connect(application, &QCoreApplication::aboutToQuit, [times] {
        std::ofstream file{qgetenv("CERE_LOOP_PROBE").toStdString()};
        for (size_t index = 1; index < times->size(); ++index) {
            const auto now = times->at(index);
            file << now.time_since_epoch().count() << ' ' << (now - times->at(index - 1) - period).count()
                 << '\n';
        }
    });
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(startProbe)
