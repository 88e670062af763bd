package catalog

// A job library's own re-runs make a consumer, not a retry.
func jobs() []Library {
	// River takes a job's options from the call that inserts it, and from a method of its arguments.
	inserts := func(job Operand, field string) Enqueue {
		return Enqueue{Job: job, Field: field, Defaults: Defaults{"InsertOpts", []Setting{riverOnce(""), riverUnique("")}}}
	}
	return []Library{
		library("AWS Lambda",
			// A handler is a consumer only if its event is one: it may serve HTTP.
			in("github.com/aws/aws-lambda-go/lambda",
				top("Start StartWithOptions StartHandlerFunc", Callback{Func: Arg(0), Detached: true}),
				top("StartWithContext", Callback{Func: Arg(1), Detached: true}),
				top("StartHandler", Callback{Func: Arg(0), Method: "Invoke", Detached: true}),
				top("StartHandlerWithContext", Callback{Func: Arg(1), Method: "Invoke", Detached: true}),
			),
			in("github.com/aws/aws-lambda-go/events",
				typed("SQSEvent SQSMessage", Message{"SQS messages"}),
				typed("SNSEvent SNSEventRecord SNSEntity", Message{"SNS notifications"}),
				typed("KinesisEvent KinesisTimeWindowEvent KinesisEventRecord KinesisRecord", Message{"Kinesis records"}),
				typed("DynamoDBEvent DynamoDBTimeWindowEvent DynamoDBEventRecord", Message{"DynamoDB stream records"}),
				typed("KafkaEvent KafkaRecord", Message{"Kafka messages"}),
				typed("RabbitMQEvent RabbitMQMessage", Message{"AMQP deliveries"}),
				typed("ActiveMQEvent ActiveMQMessage", Message{"ActiveMQ messages"}),
				typed("CloudWatchEvent", Message{"EventBridge events"}),
				typed("KinesisFirehoseEvent KinesisFirehoseEventRecord", Message{"Firehose records"}),
				// These invoke a function asynchronously, and Lambda runs it again if it fails.
				typed("S3Event S3EventRecord S3BatchJobEvent", Message{"S3 events"}),
				typed("SimpleEmailEvent", Message{"SES events"}),
				typed("CloudwatchLogsEvent", Message{"CloudWatch Logs events"}),
				typed("IoTButtonEvent IoTOneClickEvent", Message{"IoT events"}),
				on("S3Object", "Sequencer", messageID()),
				on("LambdaFunctionURLRequestContext APIGatewayWebsocketProxyRequestContext", "RequestID", perDelivery()),
				on("SQSMessage", "ReceiptHandle", perDelivery()),
				on("RabbitMQMessage ActiveMQMessage", "Redelivered", attempt()),
				on("ActiveMQMessage", "BrokerOutTime", perDelivery()),
				on("APIGatewayProxyRequestContext", "RequestID ExtendedRequestID", perDelivery()),
				on("APIGatewayV2HTTPRequestContext", "RequestID", perDelivery()),
				on("SQSMessage", "MessageId", messageID()),
				on("SNSEntity ActiveMQMessage", "MessageID", messageID()),
				on("KinesisEventRecord DynamoDBEventRecord", "EventID", messageID()),
				on("KinesisRecord DynamoDBStreamRecord", "SequenceNumber", messageID()),
				on("KafkaRecord", "Offset Partition", messageID()),
				on("CloudWatchEvent", "ID Time", messageID()),
			),
			in("github.com/aws/aws-lambda-go/lambdacontext",
				on("LambdaContext", "AwsRequestID", perDelivery()),
				top("LogStreamName", perProcess()),
			),
		),
		library("asynq", in("github.com/hibiken/asynq",
			typed("Task", Message{"asynq tasks"}),
			on("ServeMux", "HandleFunc", consumes(Arg(1))),
			on("ServeMux", "Handle", consumes(Arg(1)).method("ProcessTask")),
			on("Server", "Run Start", consumes(Arg(0)).method("ProcessTask")),
			on("ServeMux", "HandleFunc Handle", Works{Kind: Arg(0)}),
			top("GetRetryCount", attempt()),
			top("GetTaskID", JobID{}),
			on("ResultWriter", "TaskID", JobID{}),
			on("Task", "Payload", JobArgs{}),
			top("NewTask NewTaskWithHeaders", NewJob{Kind: Arg(0), Args: Arg(1)}),
			on("Client", "Enqueue", Enqueue{Job: Arg(0)}, External{}),
			on("Client", "EnqueueContext", Enqueue{Job: Arg(1)}),
			on("Scheduler", "Register", Enqueue{Job: Arg(1), Periodic: true}, External{}),
			top("Unique", Option{UniqueJob}),
			top("TaskID", when(UniqueJob, steady(Arg(0), ""))),
			top("MaxRetry", when(OneAttempt, equals(Arg(0), "", "0"))),
		)),
		library("River",
			in("github.com/riverqueue/river",
				typed("Job", Message{"River jobs"}),
				top("WorkFunc", consumes(Arg(0))),
				top("AddWorker AddWorkerSafely", consumes(Arg(1)).method("Work")),
				top("AddWorkerArgs", consumes(Arg(2)).method("Work")),
				on("Job", "Args", JobArgs{}),
				on("Client", "Insert", inserts(Arg(1), "")),
				on("Client", "InsertTx", inserts(Arg(2), "")),
				on("Client", "InsertMany InsertManyFast", inserts(Arg(1), "*.Args")),
				on("Client", "InsertManyTx InsertManyFastTx", inserts(Arg(2), "*.Args")),
				on("Client", "Insert InsertTx", riverOnce(""), riverUnique("")),
				on("Client", "InsertMany InsertManyFast InsertManyTx InsertManyFastTx",
					riverOnce("*.InsertOpts."), riverUnique("*.InsertOpts.")),
			),
			in("github.com/riverqueue/river/rivertype",
				on("JobRow", "Attempt Errors", attempt()),
				on("JobRow", "AttemptedAt AttemptedBy ScheduledAt", perDelivery()),
				on("JobRow", "ID CreatedAt", JobID{}),
				on("JobRow", "EncodedArgs", JobArgs{}),
			),
		),
	}
}

// riverOnce and riverUnique read the InsertOpts that are at a path in the last argument.
func riverOnce(at string) Setting { return when(OneAttempt, equals(Last, at+"MaxAttempts", "1")) }

func riverUnique(at string) Setting {
	by := func(field string) Condition { return present(Last, at+"UniqueOpts."+field) }
	return when(UniqueJob, by("ByArgs"), by("ByPeriod"), by("ByQueue"), by("ByState"))
}
