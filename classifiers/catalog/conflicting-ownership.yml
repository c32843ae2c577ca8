id: conflicting-ownership
title: Two resources manage the same object
meaning: One remote setting has two owners in the configuration, so each apply reverses the last.
labels: [question]
reason: The report describes resources that undo each other's changes.
needs: [configuration]
traits: [unwanted-diff]
rules:
  - weight: 85
    reason: Two {resource} resources in the configuration can have the same {attribute}, so each apply of one undoes the other.
    when:
      class: [perpetual-diff]
      overlap:
        identity: [name, path, key, key.path, file, title, repository, bucket, secret_name, variable_name]
        scope: ["*_id", "*_name", "*_arn", "*_key", type, provider, count, for_each, location, region, zone, project, namespace,
          metadata.name, metadata.namespace, parent, scope, role, member, group, user, username, branch, pattern, environment,
          datacenter, set_identifier, instance, cluster, database, schema, network, service, content, context, "*_type"]
  - weight: 85
    reason: &both-forms The configuration manages the same thing through {resource} and through {rival}, so each undoes the other.
    when:
      class: [perpetual-diff, update-ignored]
      overlap: &pairs
        inline:
          aws_security_group.ingress: [aws_security_group_rule, aws_vpc_security_group_ingress_rule]
          aws_security_group.egress: [aws_security_group_rule, aws_vpc_security_group_egress_rule]
          aws_route_table.route: [aws_route]
          aws_default_route_table.route: [aws_route]
          aws_network_acl.ingress: [aws_network_acl_rule]
          aws_network_acl.egress: [aws_network_acl_rule]
          aws_network_acl.subnet_ids: [aws_network_acl_association]
          aws_iam_role.inline_policy: [aws_iam_role_policy]
          aws_iam_role.managed_policy_arns: [aws_iam_role_policy_attachment, aws_iam_policy_attachment]
          aws_instance.ebs_block_device: [aws_volume_attachment]
          aws_instance.vpc_security_group_ids: [aws_network_interface_sg_attachment]
          aws_autoscaling_group.load_balancers: [aws_autoscaling_attachment]
          aws_autoscaling_group.target_group_arns: [aws_autoscaling_attachment, aws_autoscaling_traffic_source_attachment]
          aws_elb.instances: [aws_elb_attachment]
          aws_route53_zone.vpc: [aws_route53_zone_association]
          aws_ec2_managed_prefix_list.entry: [aws_ec2_managed_prefix_list_entry]
          aws_vpc_endpoint.route_table_ids: [aws_vpc_endpoint_route_table_association]
          aws_vpc_endpoint.subnet_ids: [aws_vpc_endpoint_subnet_association]
          aws_dynamodb_table.replica: [aws_dynamodb_table_replica]
          aws_kms_key.policy: [aws_kms_key_policy]
          aws_sqs_queue.policy: [aws_sqs_queue_policy]
          aws_sns_topic.policy: [aws_sns_topic_policy]
          aws_s3_bucket.policy: [aws_s3_bucket_policy]
          aws_s3_bucket.cors_rule: [aws_s3_bucket_cors_configuration]
          aws_s3_bucket.lifecycle_rule: [aws_s3_bucket_lifecycle_configuration]
          aws_s3_bucket.logging: [aws_s3_bucket_logging]
          aws_s3_bucket.versioning: [aws_s3_bucket_versioning]
          aws_s3_bucket.server_side_encryption_configuration: [aws_s3_bucket_server_side_encryption_configuration]
          azurerm_virtual_network.subnet: [azurerm_subnet]
          azurerm_virtual_network.dns_servers: [azurerm_virtual_network_dns_servers]
          azurerm_network_security_group.security_rule: [azurerm_network_security_rule]
          azurerm_route_table.route: [azurerm_route]
          azurerm_key_vault.access_policy: [azurerm_key_vault_access_policy]
          azurerm_storage_account.network_rules: [azurerm_storage_account_network_rules]
          azurerm_storage_account.customer_managed_key: [azurerm_storage_account_customer_managed_key]
          azurerm_iothub.route: [azurerm_iothub_route]
          azurerm_ip_group.cidrs: [azurerm_ip_group_cidr]
          azurerm_linux_web_app.virtual_network_subnet_id: [azurerm_app_service_virtual_network_swift_connection]
          azurerm_windows_web_app.virtual_network_subnet_id: [azurerm_app_service_virtual_network_swift_connection]
          azurerm_linux_virtual_machine_scale_set.extension: [azurerm_virtual_machine_scale_set_extension]
          azurerm_windows_virtual_machine_scale_set.extension: [azurerm_virtual_machine_scale_set_extension]
          azuread_group.members: [azuread_group_member]
          azuread_application.app_role: [azuread_application_app_role]
          azuread_application.required_resource_access: [azuread_application_api_access]
          google_container_cluster.node_pool: [google_container_node_pool]
          google_bigquery_dataset.access: [google_bigquery_dataset_access, google_bigquery_dataset_iam_member, google_bigquery_dataset_iam_binding]
          google_compute_instance.attached_disk: [google_compute_attached_disk]
          google_compute_security_policy.rule: [google_compute_security_policy_rule]
          google_project_iam_policy: [google_project_iam_binding, google_project_iam_member]
          google_project_iam_binding: [google_project_iam_member]
          google_storage_bucket_iam_policy: [google_storage_bucket_iam_binding, google_storage_bucket_iam_member]
          google_storage_bucket_iam_binding: [google_storage_bucket_iam_member]
          google_service_account_iam_binding: [google_service_account_iam_member]
          github_repository_collaborators: [github_repository_collaborator, github_team_repository]
          github_team_members: [github_team_membership]
          github_repository.topics: [github_repository_topics]
  - weight: 70
    reason: *both-forms
    when:
      overlap: *pairs
      words: [(removed|deleted|wiped|dropped|overwritten|reverted|disappears|vanishes|lost|alternates|conflict|drift|diff)]
      unless: [(error|fails|panic)]
  - weight: 80
    when:
      words: &undoing
        - (undo|undoes|overwrite|overwritten by|override|revert|remove|delete|fight|fight with|fight against|clobber|conflict with|compete with|cancel|replace|wipe) (each other|one another)
        - (resources|two|both|they) (keep|) (fight|fighting over|compete for|tug of war)
        - (two|both|multiple|several) ... (manage|own|control|write to|point at|point to) the same
        - inline ... (standalone|separate|stand alone|dedicated) ... (conflict|overwrite|remove|diff|flap)
        - (removes|deletes|wipes|overwrites|drops|reverts|strips) & (created|added|managed|set|attached|defined) (by|via|with|through|in) (other|another|separate|standalone|second)
        - (one|first|odd) (apply|run) ... (adds|removes|sets|creates|deletes) ... (next|second|following) (one|apply|run|) (adds|removes|puts|restores|reverts|deletes|re-adds)
        - (alternates|alternating|toggles|oscillates|flips|ping pong) (back and forth|on every|with each|on each|with every)
        - every (other|second) (apply|run|plan)
        - (two|both|multiple) (resources|modules|configurations|states|workspaces) & (same|each other) & (overwrite|conflict|fight|manage|undo|clobber)
        - (inline|in line) & (standalone|separate resource|separate resources) & (conflict|overwrite|remove|delete|diff|drift)
        - (authoritative|exclusive) & (removes|wipes|overwrites|deletes) & (other|another|existing)
        - (apply|run) & (adds|creates|puts back) & (next|after that|following|second) & (removes|deletes|takes them away|takes it away)
        - (second|2nd|next|later|subsequent|again) & (apply|run) & (removes|wipes|detaches) & (association|attachment|assignment|membership)
        - (switches|swaps|alternates|flips|toggles|cycles) between (adding|creating|removing|deleting|setting)
        - (adds|creates|attaches) ... (then|and|or) (removes|deletes|detaches) & (alternately|alternating|in turn|back and forth)
        - (apply|applies|run|plan) & (back and forth|ping pong|tug of war)
        - (last|later|second) (one|resource|apply|writer) wins
        - (removes|deletes|wipes|overwrites|detaches|revokes|drops) ... (other|unrelated|unmanaged) (members|bindings|rules|routes|attachments|policies|users|grants|entries|roles|accounts)
        - (second|2nd|next|subsequent) (terraform|tofu|) (apply|run) (destroys|deletes|drops) & (association|attachment|assignment|membership)
        - (used|using|combined|combining|mixing) & (together|alongside|in conjunction|in combination) & (resource|resources) & (overwrite|undo|flap|flip|clobber|wipe)
        - (overwrites|clobbers) (another|other|each other) & (same name|same key|same path|both)
  - weight: 60
    reason: The plan shows a change, and the report describes resources that undo each other.
    when: {class: [perpetual-diff], words: *undoing}
workarounds:
  - id: single-owner
    proven: true
    text: >-
      keep one owner: move what you need from the other into it, and take the other out of the configuration. Before you apply, run
      `{tool} state rm {rival_address}` for the one that you took out, or the apply deletes the shared object.
    when: {known: [rival, cli], assumed: [editable], unless: [state rm, (removed|removing|deleted) ... from (terraform|) state]}
hint: >-
  This is rarely a fault in the code. Say in the documentation of {resource} which forms exclude each other,
  and refuse to create an object that already exists.
