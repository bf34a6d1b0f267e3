#include "judge/apps/server/jobs/broker.hpp"

#include <nats/nats.h>

#include <utility>

#include "judge/common/base/errors.hpp"
#include "judge/common/base/regex.hpp"

namespace judge::server {
namespace {

constexpr const char* consumer_name = "workers";

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(natsStatus status, const char* what) {
    if (status != NATS_OK)
        throw HostError(std::string("cannot ") + what + " the NATS broker: " + natsStatus_GetText(status));
}

std::string_view text_of(const natsMsg* message) {
    return {natsMsg_GetData(message), static_cast<std::size_t>(natsMsg_GetDataLength(message))};
}

JobId job_in(const natsMsg* message) { return JobId{parse_integer(text_of(message)).value_or(0)}; }

}  // namespace

struct Broker::State {
    std::string stream;
    std::string subject;
    Owned<natsConnection> connection{nullptr, natsConnection_Destroy};
    Owned<jsCtx> jetstream{nullptr, jsCtx_Destroy};
    /// To advisories on the server, and to jobs on a worker.
    Owned<natsSubscription> subscription{nullptr, natsSubscription_Destroy};
    Owned<natsMsg> pulled{nullptr, natsMsg_Destroy};
};

Broker::Broker(const std::string& url, const std::string& course)
    : state_(new State{"JUDGE_" + course, "judge." + course + ".jobs"}) {
    natsOptions* options = nullptr;
    require(natsOptions_Create(&options), "reach");
    const Owned<natsOptions> owner(options, natsOptions_Destroy);
    require(natsOptions_SetURL(options, url.c_str()), "read the URL of");
    natsOptions_SetMaxReconnect(options, -1);
    natsOptions_SetReconnectWait(options, 250);
    natsOptions_SetSendAsap(options, true);
    natsConnection* connection = nullptr;
    require(natsConnection_Connect(&connection, options), "reach");
    state_->connection.reset(connection);
    jsCtx* jetstream = nullptr;
    require(natsConnection_JetStream(&jetstream, connection, nullptr), "use JetStream on");
    state_->jetstream.reset(jetstream);
}

Broker::~Broker() = default;

void Broker::set_up(Duration worker_timeout, int max_deliveries) {
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    const char* subject = state_->subject.c_str();
    stream.Name = state_->stream.c_str();
    stream.Subjects = &subject;
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.Storage = js_FileStorage;
    require(js_AddStream(nullptr, state_->jetstream.get(), &stream, nullptr, nullptr),
            "make a JetStream stream on");

    jsConsumerConfig consumer;
    jsConsumerConfig_Init(&consumer);
    consumer.Durable = consumer_name;
    consumer.AckPolicy = js_AckExplicit;
    consumer.AckWait = std::chrono::nanoseconds(worker_timeout).count();
    consumer.MaxDeliver = max_deliveries;
    consumer.MaxWaiting = 10'000;
    consumer.MaxAckPending = 10'000;
    require(js_AddConsumer(nullptr, state_->jetstream.get(), stream.Name, &consumer, nullptr, nullptr),
            "make a consumer on");

    natsSubscription* advisories = nullptr;
    const std::string topic =
        "$JS.EVENT.ADVISORY.CONSUMER.MAX_DELIVERIES." + state_->stream + "." + consumer_name;
    require(natsConnection_SubscribeSync(&advisories, state_->connection.get(), topic.c_str()), "listen to");
    state_->subscription.reset(advisories);
}

Broker::Backlog Broker::backlog() {
    jsConsumerInfo* info = nullptr;
    require(js_GetConsumerInfo(&info, state_->jetstream.get(), state_->stream.c_str(), consumer_name, nullptr,
                               nullptr),
            "ask");
    const Owned<jsConsumerInfo> owner(info, jsConsumerInfo_Destroy);
    return {info->NumPending, static_cast<std::uint64_t>(info->NumAckPending),
            static_cast<std::uint64_t>(info->NumWaiting), info->Delivered.Stream};
}

std::uint64_t Broker::publish(JobId job, std::int64_t round) {
    const std::string text = id_text(job);
    const std::string id = text + "-" + std::to_string(round);
    jsPubOptions options;
    jsPubOptions_Init(&options);
    options.MsgId = id.c_str();
    jsPubAck* receipt = nullptr;
    require(js_Publish(&receipt, state_->jetstream.get(), state_->subject.c_str(), text.data(),
                       static_cast<int>(text.size()), &options, nullptr),
            "send a job to");
    return Owned<jsPubAck>(receipt, jsPubAck_Destroy)->Sequence;
}

std::optional<JobId> Broker::job_at(std::uint64_t sequence) {
    natsMsg* message = nullptr;
    const natsStatus status =
        js_GetMsg(&message, state_->jetstream.get(), state_->stream.c_str(), sequence, nullptr, nullptr);
    if (status == NATS_NOT_FOUND) return std::nullopt;
    require(status, "ask");
    return job_in(Owned<natsMsg>(message, natsMsg_Destroy).get());
}

std::vector<std::uint64_t> Broker::exhausted() {
    static const Regex sequence(R"("stream_seq":\s*(\d+))");
    std::vector<std::uint64_t> sequences;
    for (natsMsg* message = nullptr;
         natsSubscription_NextMsg(&message, state_->subscription.get(), 1) == NATS_OK;) {
        const Owned<natsMsg> owner(message, natsMsg_Destroy);
        if (const auto match = sequence.find(text_of(message)))
            sequences.push_back(parse_integer(match->at(1)).value_or(0));
    }
    return sequences;
}

void Broker::drop(std::uint64_t sequence) {
    js_DeleteMsg(state_->jetstream.get(), state_->stream.c_str(), sequence, nullptr, nullptr);
}

std::optional<JobId> Broker::pull() {
    if (!state_->subscription) {
        jsSubOptions options;
        jsSubOptions_Init(&options);
        options.Stream = state_->stream.c_str();
        options.Consumer = consumer_name;
        natsSubscription* jobs = nullptr;
        require(js_PullSubscribe(&jobs, state_->jetstream.get(), nullptr, consumer_name, nullptr, &options,
                                 nullptr),
                "find the course's queue on");
        state_->subscription.reset(jobs);
    }
    natsMsgList list{};
    const natsStatus status = natsSubscription_Fetch(&list, state_->subscription.get(), 1, 2000, nullptr);
    const Owned<natsMsgList> owner(&list, natsMsgList_Destroy);
    if (status == NATS_TIMEOUT) return std::nullopt;
    require(status, "take a job from");
    state_->pulled.reset(std::exchange(list.Msgs[0], nullptr));
    return job_in(state_->pulled.get());
}

void Broker::acknowledge(Ack ack) {
    natsMsg* message = state_->pulled.get();
    if (ack == Ack::working) natsMsg_InProgress(message, nullptr);
    if (ack == Ack::done) natsMsg_Ack(message, nullptr);
    if (ack == Ack::failed) natsMsg_Nak(message, nullptr);
}

}  // namespace judge::server
