#include "broker/conversations/outbox.h"

#include "broker/conversations/attachmentfiles.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/turns.h"
#include "broker/providers/providers.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::Attachment;

template <class Text>
QStringList textsOf(const std::optional<QList<Text>>& given) {
    QStringList texts;
    for (const auto& each : given.value_or(QList<Text>{}))
        texts.append(each.value);
    return texts;
}

/// The files and uploads, by name.
QStringList freshIn(const protocol::SendParams& params) {
    auto names = textsOf(params.files);
    for (const auto& upload : params.uploads.value_or(QList<protocol::Upload>{}))
        names.append(upload.name.value);
    return names;
}

Result<QList<attachments::Checked>> checkFresh(const protocol::SendParams& params) {
    QList<Result<attachments::Checked>> outcomes;
    for (const auto& path : textsOf(params.files))
        outcomes.append(attachments::read(path));
    for (const auto& upload : params.uploads.value_or(QList<protocol::Upload>{}))
        outcomes.append(attachments::decode(upload));
    QList<attachments::Checked> files;
    for (const auto& outcome : std::as_const(outcomes)) {
        if (!outcome)
            return fail(outcome.error());
        files.append(*outcome);
    }
    return files;
}

Result<QList<Attachment>> collect(sql::Connection& connection, const QString& conversation,
                                  const QStringList& ids, const QList<attachments::Checked>& files) {
    QList<Attachment> all;
    for (const auto& id : ids) {
        const auto known = attachments::find(connection, conversation, id);
        if (!known)
            return fail(ErrorCode::NotFound, u"One of the attachments is gone. Attach it again."_s);
        all.append(*known);
    }
    for (const auto& file : files) {
        const auto stored = attachments::store(connection, file);
        if (!stored) {
            attachments::sweep(connection);
            return fail(stored.error());
        }
        all.append(*stored);
    }
    attachments::hold(connection, conversation, attachments::draftHolder, all.sliced(ids.size()));
    return all;
}

/// An agent scales images down itself. A plain model's all go into one request, as they are.
Result<void> checkImages(const QList<Attachment>& attached, const Provider& provider) {
    constexpr qint64 mebibyte = qint64{1024} * 1024;
    const auto identity = provider.identity();
    const bool isAgent = identity.kind == protocol::ProviderKind::Agent;
    qint64 count = 0;
    qint64 size = 0;
    for (const auto& image : attached | std::views::filter(&Attachment::isImage)) {
        const auto refuse = [&](const QString& limit) {
            return fail(ErrorCode::InvalidParams,
                        u"“%1” was not sent: %2 takes %3."_s.arg(image.name, identity.name, limit));
        };
        size += image.size;
        if (!provider.capabilities().images)
            return refuse(u"no images"_s);
        if (!isAgent && (++count > 4 || image.size > 10 * mebibyte || size > 20 * mebibyte))
            return refuse(u"four images in a message, of up to 10 MiB each and 20 MiB together"_s);
    }
    return {};
}

} // namespace

Outbox::Outbox(sql::Database& database, const Conversations& conversations, Turns& turns,
               const Providers& providers)
    : m_database(database), m_conversations(conversations), m_turns(turns), m_providers(providers) {
    connect(&turns, &Turns::finished, this, &Outbox::releaseCopies);
}

Task<Result<QList<Attachment>>> Outbox::gather(protocol::SendParams params) {
    const auto ids = textsOf(params.attachments);
    const auto named = ids + freshIn(params);
    if (named.isEmpty())
        co_return {};
    const auto record = m_conversations.find(params.conversation);
    if (!record)
        co_return fail(record.error());
    if (record->summary.temporary)
        co_return fail(attachments::refusalInTemporary());
    if (named.size() > attachments::countLimit)
        co_return fail(attachments::refusalOfTooMany(named.at(attachments::countLimit)));

    const auto files = co_await offThread([params] { return checkFresh(params); });
    if (!files)
        co_return fail(files.error());
    const auto stored =
        co_await m_database.run([id = record->summary.id, ids, files = *files](sql::Connection& connection) {
            return collect(connection, id, ids, files);
        });
    const auto all = stored ? *stored : fail(stored.error());
    if (!all)
        co_return all;
    const auto provider = m_providers.find(record->summary.provider);
    if (const auto taken = provider ? checkImages(*all, **provider) : fail(provider.error()); !taken) {
        abandon(params, *all);
        co_return fail(taken.error());
    }
    co_return all;
}

void Outbox::abandon(const protocol::SendParams& params, const QList<Attachment>& gathered) {
    const auto count = freshIn(params).size();
    if (count == 0)
        return;
    m_database.run([fresh = gathered.last(count)](sql::Connection& connection) {
        for (const auto& each : fresh)
            connection.execute("DELETE FROM attachments WHERE id = ?", {each.id});
        attachments::sweep(connection);
    });
}

Task<Result<protocol::Message>> Outbox::send(protocol::SendParams params,
                                             std::optional<Restraint> restraint) {
    const auto attached = co_await gather(params);
    if (!attached)
        co_return fail(attached.error());
    const auto sent = co_await m_turns.send(params, *attached, {}, restraint);
    if (!sent)
        abandon(params, *attached);
    co_return sent;
}

/// An agent has the files in its own history once a turn has completed. A plain model is sent them again with
/// every turn, and a turn that did not complete may be tried again.
void Outbox::releaseCopies(const protocol::Conversation& conversation, const protocol::Message& message) {
    const auto provider = m_providers.find(conversation.provider);
    if (conversation.temporary || conversation.state != protocol::State::Completed || !provider ||
        (*provider)->identity().kind != protocol::ProviderKind::Agent)
        return;
    m_database.run([id = conversation.id, last = message.id](sql::Connection& connection) {
        if (connection.integer("UPDATE attachments SET has_copy = 0 WHERE conversation = ?"
                               " AND holder BETWEEN 1 AND ? AND has_copy RETURNING 1",
                               {id, last}) != 0)
            attachments::sweep(connection);
    });
}

void serve(rpc::Server& server, Outbox& outbox) {
    server.add(protocol::sendMessage,
               [&](const protocol::SendParams& params) { return outbox.send(params); });
}

} // namespace cere
