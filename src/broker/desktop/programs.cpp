#include "broker/desktop/programs.h"

#include "base/text.h"

#include <QStandardPaths>

namespace cere::desktop {
namespace {

constexpr std::array purposes{
    std::pair{"gio"_L1, "Launching applications and opening files"_L1},
    std::pair{"wpctl"_L1, "The volume"_L1}, std::pair{"pw-dump"_L1, "Following changes of volume"_L1},
    std::pair{"grim"_L1, "Screen capture"_L1}, std::pair{"satty"_L1, "Editing a capture"_L1}};

/// Holds the start and the end of a stream of any length.
class Excerpt {
public:
    void append(const QByteArray& bytes) {
        const auto room = std::min(half - m_start.size(), bytes.size());
        m_start += bytes.first(room);
        m_end += bytes.sliced(room);
        m_omitted += std::max<qsizetype>(0, m_end.size() - half);
        m_end = m_end.right(half);
    }

    QString text() const {
        const auto gap =
            m_omitted == 0 ? QByteArray{} : "\n[" + QByteArray::number(m_omitted) + " bytes left out]\n";
        return QString::fromUtf8(m_start + gap + m_end);
    }

private:
    static constexpr qsizetype half = qsizetype{8} * 1024;

    QByteArray m_start;
    QByteArray m_end;
    qsizetype m_omitted = 0;
};

} // namespace

Result<QString> locate(QLatin1StringView program) {
    if (const auto path = QStandardPaths::findExecutable(program); !path.isEmpty())
        return path;
    const auto purpose = std::ranges::find(purposes, program, &decltype(purposes)::value_type::first)->second;
    return fail(ErrorCode::Unavailable, u"%1 needs %2, which is not installed."_s.arg(purpose, program));
}

QList<protocol::MissingProgram> missingPrograms() {
    QList<protocol::MissingProgram> missing;
    for (const auto& [program, purpose] : purposes) {
        if (!locate(program))
            missing.append({.program = program, .feature = purpose});
    }
    return missing;
}

Task<Result<QString>> outputOf(Result<QString> program, QStringList arguments) {
    if (!program)
        co_return program;
    Launch launch{.program = *program, .arguments = arguments};
    launch.environment.insert(u"LC_ALL"_s, u"C.UTF-8"_s); // Numbers are read back.
    const auto ran = co_await runProcess(launch, 6s);
    if (!ran)
        co_return fail(ran.error());
    if (ran->exitCode == 0)
        co_return ran->out;
    const auto name = QFileInfo{*program}.fileName();
    const auto said = text::elided((ran->errors + ran->out).simplified(), 300);
    co_return fail(ErrorCode::Unavailable,
                   name.startsWith("cere-"_L1) ? said : u"%1 failed: %2"_s.arg(name, said));
}

Task<Result<Ending>> runUntilEnd(Launch launch, Output output, std::chrono::milliseconds limit,
                                 std::stop_token stop) {
    const QScopedPointer<QProcess, QScopedPointerDeleteLater> process{new QProcess};
    process->setWorkingDirectory(launch.directory);
    process->setProcessEnvironment(launch.environment);
    process->setStandardInputFile(QProcess::nullDevice());
    process->setProcessChannelMode(QProcess::MergedChannels);
    if (output == Output::Discard)
        process->setStandardOutputFile(QProcess::nullDevice());

    const auto excerpt = std::make_shared<Excerpt>();
    const Promise<bool> gone;
    const Promise<std::optional<ErrorCode>> cutShort;
    QObject::connect(process.get(), &QProcess::readyRead, process.get(),
                     [excerpt, source = process.get()] { excerpt->append(source->readAll()); });
    QObject::connect(process.get(), &QProcess::finished, process.get(), [gone, cutShort] {
        cutShort.resolve(std::nullopt);
        gone.resolve(true);
    });
    process->start(launch.program, launch.arguments);
    if (!process->waitForStarted())
        co_return fail(ErrorCode::NotFound, u"It could not be started: %1."_s.arg(process->errorString()));

    cutShort.resolveAfter(limit, ErrorCode::Timeout);
    const std::stop_callback onStop{stop, [cutShort] { cutShort.resolveAfter(0ms, ErrorCode::Cancelled); }};
    if (const auto cause = co_await cutShort) {
        process->terminate();
        gone.resolveAfter(5s, false);
        auto what = cause == ErrorCode::Timeout ? u"It did not finish within %1 s."_s.arg(limit / 1s)
                                                : u"It was stopped."_s;
        if (!co_await gone)
            what += " Cere could not confirm that it has ended."_L1;
        co_return fail(*cause, u"%1\n%2"_s.arg(what, excerpt->text()).trimmed());
    }
    if (process->exitStatus() == QProcess::CrashExit)
        co_return fail(ErrorCode::Unavailable, u"It was killed.\n%1"_s.arg(excerpt->text()).trimmed());
    co_return Ending{.exitCode = process->exitCode(), .output = excerpt->text()};
}

} // namespace cere::desktop
