#include "broker/providers/agents/antigravity/agymodels.h"

#include "base/text.h"
#include "broker/providers/agents/discovery.h"

namespace cere::agy {
namespace {

QStringList efforts() {
    return {u"low"_s, u"medium"_s, u"high"_s};
}

QString effortIn(const QString& model) {
    const auto suffix = model.section(u'-', -1).toLower();
    return efforts().contains(suffix) ? suffix : QString{};
}

} // namespace

Task<protocol::ProviderStatus> catalog(Launch launch, QString signedOutMessage, bool printMode) {
    using protocol::Readiness;
    launch.arguments = {u"models"_s};
    const auto output = co_await runProcess(kept(launch), 11s);
    if (!output)
        co_return {.readiness = Readiness::Broken, .problem = output.error().message};
    if (output->exitCode != 0) {
        const auto said = text::elided((output->errors + output->out).simplified(), 300);
        co_return {.readiness = Readiness::SignedOut,
                   .problem = u"%1 It said: %2"_s.arg(signedOutMessage, said)};
    }
    protocol::ProviderStatus status{.readiness = Readiness::Ready, .account = u"Its own sign-in"_s};
    for (const auto& line : output->out.split(u'\n')) {
        if (!line.contains(u'\t'))
            continue;
        protocol::ModelInfo model{.id = line.section(u'\t', 0, 0).trimmed(),
                                  .label = line.section(u'\t', 1).simplified(),
                                  .images = !printMode};
        if (const auto own = effortIn(model.id); !own.isEmpty())
            model.efforts = {own};
        else if (printMode)
            model.efforts = efforts();
        status.models.append(model);
    }
    co_return status;
}

Result<QString> effortToPass(const QString& model, const QString& effort) {
    const auto own = effortIn(model);
    if (own.isEmpty())
        return effort;
    if (effort.isEmpty() || effort == own)
        return QString{};
    return fail(
        ErrorCode::InvalidParams,
        u"The model %1 already means the effort “%2”, not “%3”. Choose the default effort, or another model."_s
            .arg(model, own, effort));
}

} // namespace cere::agy
